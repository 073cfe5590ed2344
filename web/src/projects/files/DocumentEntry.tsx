import { refOfRelative } from "../../kit/citations/relative";
import { RelativeLinks } from "../../kit/markdown/Link";
import { Prose } from "../../kit/markdown/Prose";
import type { Document } from "../../kit/wire";
import { Entry, fileHref } from "./Entry";

const MARKDOWN = /\.(md|markdown|mdx)$/i;
const FRONT_MATTER = /^---\n[\s\S]*?\n---(\n|$)/;

export function DocumentEntry({ surfaceId, document }: { surfaceId: string; document: Document }) {
  const { path, excerpt, tail, truncated } = document;
  const start = excerpt.join("\n");
  return (
    <Entry file={document}>
      {MARKDOWN.test(path) ? (
        <RelativeLinks.Provider value={(href) => refOfRelative(surfaceId, path, href)}>
          <Prose text={start.replace(FRONT_MATTER, "")} />
        </RelativeLinks.Provider>
      ) : (
        <pre class="verbatim">{start}</pre>
      )}
      {truncated && tail.length > 0 && (
        <>
          <p class="eyebrow">Its last lines</p>
          {/* A tail may start inside a fence or a table, so it is not read as Markdown. */}
          <pre class="verbatim">{tail.join("\n").replace(/^\n+/, "")}</pre>
        </>
      )}
      <a href={fileHref(surfaceId, path)} data-stop>
        Open it in History
      </a>
    </Entry>
  );
}
