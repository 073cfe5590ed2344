import "./files.css";
import { Ago } from "../../kit/ui/Ago";
import { Awaited } from "../../kit/ui/Awaited";
import { Button } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import { useAttempt } from "../../kit/use-attempt";
import { useReply } from "../../kit/use-reply";
import type { Contents, Surface } from "../../kit/wire";
import { administer } from "../administration";
import { fileChanges } from "../changes";
import { Section } from "../Section";
import { DataEntry } from "./DataEntry";
import { DocumentEntry } from "./DocumentEntry";
import { isGraph, isWorld, SourceLinks } from "./SourceLinks";

/** A surface's documents and data. It `isNamed` where it collects under another's page. */
export function Files({ surfaceId, isNamed }: { surfaceId: string; isNamed: boolean }) {
  const reply = useReply<Contents>("/api/projects/contents", { id: surfaceId }, fileChanges);
  const titled = (title: string) => (isNamed ? `${title} of ${surfaceId}` : title);
  if (!reply.value) {
    return (
      <Section title={titled("Documents")}>
        <Awaited reply={reply} />
      </Section>
    );
  }

  const { surface, readable, documents } = reply.value;
  const graphs = surface.dataSources.filter(isGraph);
  const data = surface.dataSources.filter((source) => !isGraph(source) && !isWorld(source));
  const worlds = surface.dataSources.filter(isWorld);
  return (
    <>
      <Section title={titled("Documents")} aside={<Attribution surface={surface} />}>
        {!readable && <NotAllowed surface={surface} />}
        {readable && documents.length === 0 && (
          <p class="muted">
            None is declared. To name some, run{" "}
            <code>mousecatd project declare {surfaceId} PATH</code>
          </p>
        )}
        <div class="project-files">
          {documents.map((document) => (
            <DocumentEntry key={document.path} surfaceId={surfaceId} document={document} />
          ))}
        </div>
      </Section>
      {readable && graphs.length > 0 && (
        <Section title={titled("Graphs")}>
          <SourceLinks view="graphs" surfaceId={surfaceId} sources={graphs} />
        </Section>
      )}
      {readable && worlds.length > 0 && (
        <Section title={titled("Worlds")}>
          <SourceLinks view="worlds" surfaceId={surfaceId} sources={worlds} />
        </Section>
      )}
      {readable && data.length > 0 && (
        <Section title={titled("Folders and data")}>
          <div class="project-files">
            {data.map((source) => (
              <DataEntry key={source.name} surface={surface} source={source} />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

function Attribution({ surface: { registeredBy, registeredAt } }: { surface: Surface }) {
  return (
    <span class="project-meta">
      <span>
        {registeredBy === "operator" ? "Added by you" : `Registered by ${registeredBy}`}{" "}
        <Ago time={registeredAt} />
      </span>
    </span>
  );
}

function NotAllowed({ surface }: { surface: Surface }) {
  const { attempt, isBusy, failure } = useAttempt();
  const { surfaceId: id, root, governingDocuments, dataSources } = surface;
  const paths = [...governingDocuments, ...dataSources].map(({ path }) => path);
  return (
    <>
      <Callout>
        <div class="project-offer">
          <p>
            Mousecat may not read this folder yet. If you allow it, these are read from {root} and
            indexed: {paths.join(", ")}
          </p>
          <Button
            disabled={isBusy}
            onPress={() => attempt(() => administer({ action: "allow", id }))}
          >
            Allow
          </Button>
        </div>
      </Callout>
      {failure && <Callout tone="problem">{failure}</Callout>}
    </>
  );
}
