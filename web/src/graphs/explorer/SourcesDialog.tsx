import { useCallback } from "preact/hooks";
import { get } from "../../kit/api";
import { counted } from "../../kit/text";
import { Ago } from "../../kit/ui/Ago";
import { Awaited } from "../../kit/ui/Awaited";
import { Dialog } from "../../kit/ui/Dialog";
import { Facts } from "../../kit/ui/Facts";
import { Gradual } from "../../kit/ui/Gradual";
import { useLoaded } from "../../kit/use-loaded";
import type { GraphVersion } from "../../kit/wire";
import type { Address } from "../state/address";

interface Source {
  sourceRef: string;
  revision: string;
}

interface SourcesDialogProps {
  address: Address;
  path: string;
  version: GraphVersion;
  onClose: () => void;
}

/** The graph's `sourceVector`. Only the whole file has it, so it is fetched when it is asked for. */
export function SourcesDialog({ address, path, version, onClose }: SourcesDialogProps) {
  const load = useCallback(
    async () =>
      (await get<{ sourceVector: Source[] }>("/api/graphs/export", { ...address })).sourceVector,
    [version.digest],
  );
  const sources = useLoaded(load);
  return (
    <Dialog title="What this graph was made from" onClose={onClose}>
      <Facts
        facts={{ File: path, Revision: version.revision, Read: <Ago time={version.readAt} /> }}
      />
      {sources.value ? (
        <section class="stack">
          <h3 class="eyebrow">{counted(sources.value.length, "source")}</h3>
          <ul class="graph-sources">
            <Gradual entries={sources.value} render={drawSource} />
          </ul>
        </section>
      ) : (
        <Awaited reply={sources} />
      )}
    </Dialog>
  );
}

function drawSource({ sourceRef, revision }: Source, index: number) {
  return (
    <li key={index}>
      <span>{sourceRef}</span> <code>{revision}</code>
    </li>
  );
}
