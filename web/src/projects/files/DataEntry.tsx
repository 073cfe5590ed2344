import { coverageHref } from "../../kit/citations/href";
import { counted } from "../../kit/text";
import { Awaited } from "../../kit/ui/Awaited";
import { useReply } from "../../kit/use-reply";
import type { DataSource, DataSummary, Surface } from "../../kit/wire";
import { fileChanges } from "../changes";
import { Entry, fileHref } from "./Entry";

interface Shown {
  surface: Surface;
  summary: DataSummary;
}

export function DataEntry({ surface, source }: { surface: Surface; source: DataSource }) {
  const query = { id: surface.surfaceId, source: source.name };
  const reply = useReply<DataSummary>("/api/projects/data", query, fileChanges);
  const summary = reply.value;
  if (!summary) return reply.problem ? <Awaited reply={reply} /> : null;
  const Body = summary.isDirectory ? Folder : Sample;
  return (
    <Entry file={summary} facts={summary.problem ? undefined : factsOf(summary)}>
      <Body surface={surface} summary={summary} />
    </Entry>
  );
}

function factsOf({ files, rows, format, truncated, parseFailures }: DataSummary) {
  const count = files ?? rows;
  if (count === null) return undefined;
  const noun = files !== null ? "file" : format === "text" ? "line" : "row";
  const failures = parseFailures ? `, ${parseFailures.toLocaleString("en")} unreadable` : "";
  return `${truncated ? "over " : ""}${counted(count, noun)}${failures}`;
}

function Folder({ surface, summary: { path, files, fileNames } }: Shown) {
  const names = fileNames ?? [];
  const unlisted = (files ?? 0) - names.length;
  if (names.length === 0) return <p class="muted">This folder is empty.</p>;
  return (
    <>
      <ul class="project-names">
        {names.map((name) => (
          <li key={name}>
            <a
              href={fileHref(surface.surfaceId, path === "." ? name : `${path}/${name}`)}
              data-stop
            >
              {name}
            </a>
          </li>
        ))}
      </ul>
      {unlisted > 0 && (
        <a href={coverageHref(surface.projectRef)} data-stop>
          {counted(unlisted, "more file")} in Coverage
        </a>
      )}
    </>
  );
}

function Sample({ surface, summary }: Shown) {
  const { path, format, keys, sampleRows, sampleTruncated } = summary;
  const lineOf = (row: unknown) =>
    format === "text" ? String(row) : JSON.stringify(row, null, format === "json" ? 2 : 0);
  const lines = (sampleRows ?? []).map(lineOf);
  return (
    <>
      {keys && keys.length > 0 && <p class="muted">Fields: {keys.join(", ")}</p>}
      {lines.length > 0 && <pre class="verbatim">{lines.join("\n")}</pre>}
      {sampleTruncated && <p class="muted">The rest is too long to show here.</p>}
      <a href={fileHref(surface.surfaceId, path)} data-stop>
        Open it in History
      </a>
    </>
  );
}
