import { Cited } from "../../kit/citations/Cited";
import { Gallery } from "../../kit/images/Gallery";
import { ExternalLink } from "../../kit/ui/ExternalLink";
import type { Evidence, Source } from "../../kit/wire";

export function hasContent({ description, notes, images, sources }: Evidence): boolean {
  return Boolean(description || notes || images.length || sources.length);
}

/** All of the evidence but its description. */
export function Exhibits({ evidence: { notes, images, sources } }: { evidence: Evidence }) {
  return (
    <>
      {notes && (
        <p class="agent-notes verbatim">
          <Cited text={notes} />
        </p>
      )}
      <Gallery images={images} />
      {sources.length > 0 && (
        <ul class="sources" aria-label="Sources">
          {sources.map((source, index) => (
            <Reference key={index} source={source} />
          ))}
        </ul>
      )}
    </>
  );
}

function Reference({ source: { label, path, line, url } }: { source: Source }) {
  return (
    <li>
      {url ? <ExternalLink href={url}>{label ?? url}</ExternalLink> : <Cited text={label ?? ""} />}{" "}
      {path && (
        <code>
          <Cited text={path} />
          {line ? `:${line}` : null}
        </code>
      )}
    </li>
  );
}
