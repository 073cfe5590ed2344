import { Download, FileStack } from "lucide-preact";
import { useState } from "preact/hooks";
import { messageOf, request } from "../../kit/api";
import { useCommand } from "../../kit/commands";
import { download } from "../../kit/download";
import { notify } from "../../kit/notices";
import { projectName } from "../../kit/project-names";
import { counted } from "../../kit/text";
import { Ago } from "../../kit/ui/Ago";
import { CommandIcon } from "../../kit/ui/Button";
import { TitleBar } from "../../kit/ui/TitleBar";
import type { GraphCard } from "../../kit/wire";
import { type Address, SELECTOR_HREF } from "../state/address";
import type { Graph } from "../state/graph";
import type { Picture } from "../state/picture";
import { SourcesDialog } from "./SourcesDialog";

interface GraphBarProps {
  address: Address;
  card: GraphCard;
  graph: Graph;
  picture: Picture;
}

/** Which graph this is, how much of it is shown, and where and when it was read. */
export function GraphBar({ address, card, graph, picture }: GraphBarProps) {
  const { revision, readAt } = graph.version;
  const exporting = useCommand({
    label: "Export as JSON",
    group: "Graphs",
    keys: ["Shift+E"],
    run: () => exportGraph(address),
  });
  const [showsSources, setShowsSources] = useState(false);
  const sources = useCommand({
    label: "Show what it was made from",
    group: "Graphs",
    run: () => setShowsSources(true),
  });
  return (
    <>
      <TitleBar
        up={{ href: SELECTOR_HREF, label: "Graphs" }}
        title={
          <>
            <span class="muted">{projectName(card.projectRef)} /</span> {card.label}
          </>
        }
        tools={
          <>
            <CommandIcon command={sources} icon={FileStack} />
            <CommandIcon command={exporting} icon={Download} />
          </>
        }
      >
        <span class="graph-size truncated" role="status">
          {share(picture.nodes.length, graph.nodes.length, "node")} ·{" "}
          {share(picture.edges.length, graph.edges.length, "connection")}
        </span>
        <span class="graph-origin truncated" title={`${card.path} at ${revision}`}>
          {card.path} at {revision}
        </span>
        <span class="graph-read">
          read <Ago time={readAt} />
        </span>
      </TitleBar>
      {showsSources && (
        <SourcesDialog
          address={address}
          path={card.path}
          version={graph.version}
          onClose={() => setShowsSources(false)}
        />
      )}
    </>
  );
}

function share(shown: number, total: number, noun: string): string {
  const whole = counted(total, noun);
  return shown === total ? whole : `${shown.toLocaleString("en")} of ${whole}`;
}

async function exportGraph(address: Address): Promise<void> {
  try {
    const response = await request(`/api/graphs/export?${new URLSearchParams(address)}`);
    download(`${address.surface}-${address.source}.json`, await response.blob());
  } catch (error) {
    notify(`The graph was not exported. ${messageOf(error)}`);
  }
}
