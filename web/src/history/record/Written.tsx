import { useCallback, useMemo } from "preact/hooks";
import { Cited } from "../../kit/citations/Cited";
import { refOfRelative } from "../../kit/citations/relative";
import { Code } from "../../kit/markdown/Code";
import { RelativeLinks } from "../../kit/markdown/Link";
import { splitLines } from "../../kit/markdown/lines";
import { Prose } from "../../kit/markdown/Prose";
import { Gradual } from "../../kit/ui/Gradual";
import type { FileSource, RecordPage } from "../../kit/wire";
import { METHOD_PARTS } from "./page";
import { Sections } from "./Sections";

const CAVEATS: Record<string, string> = {
  proposed: "An agent proposed this. It is not a ruling: only your answer to a question is.",
  reported: "An agent reported this. It is not a ruling: only your answer to a question is.",
  "source-record":
    "This is what the file says. It is not a ruling: only your answer to a question is.",
  redacted: "Text that looked like a secret was left out. This is not a ruling.",
};

/** A record that a host wrote, or that was read from a file. */
export function Written({ page }: { page: RecordPage }) {
  const { summary, source, body, method } = page;
  return (
    <>
      <p class="record-caveat">{CAVEATS[summary.standing]}</p>
      {source?.kind === "file" ? <FileText source={source} text={body} /> : <Prose text={body} />}
      {source?.kind === "file" && <Sections page={page} source={source} />}
      {method &&
        METHOD_PARTS.map(([part, heading]) => (
          <section key={part} class="method-part">
            <h2>{heading}</h2>
            <Prose text={method[part]} />
          </section>
        ))}
    </>
  );
}

function FileText({ source, text }: { source: FileSource; text: string }) {
  const { surfaceId, path, format } = source;
  const resolve = useCallback(
    (href: string) => refOfRelative(surfaceId, path, href),
    [surfaceId, path],
  );
  if (!text.trim()) return null;
  if (format === "json") return <Code source={text} language="json" firstLine={1} />;
  if (format === "text") return <PlainText text={text} />;
  return (
    <RelativeLinks.Provider value={resolve}>
      <Prose text={text} />
    </RelativeLinks.Provider>
  );
}

function PlainText({ text }: { text: string }) {
  const lines = useMemo(() => splitLines(text), [text]);
  return (
    <div class="record-text verbatim">
      <Gradual entries={lines} render={drawLine} inBlocks />
    </div>
  );
}

function drawLine(line: string) {
  return <Cited text={`${line}\n`} />;
}
