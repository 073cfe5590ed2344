import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { recordHref } from "../../kit/citations/href";
import { Ago } from "../../kit/ui/Ago";
import type { DataSummary, Document } from "../../kit/wire";

const BYTES = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function fileHref(surfaceId: string, path: string): string {
  return recordHref(`source:${surfaceId}:${path}`);
}

function sizeOf(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${BYTES.format(bytes / 1e3)} kB` : `${BYTES.format(bytes / 1e6)} MB`;
}

interface EntryProps {
  file: Document | DataSummary;
  facts?: string;
  children: ComponentChildren;
}

/** A file under its label, with where it lies and when it changed. It unfolds to show more. */
export function Entry({ file, facts, children }: EntryProps) {
  const { label, path, exists, bytes, modifiedAt, problem } = file;
  const [isOpen, setOpen] = useState(false);
  const isExpected = !("required" in file) || file.required;
  return (
    <details class="project-file" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary data-stop>
        <ChevronRight />
        <strong>{label}</strong>
        <span class="project-path truncated">{path}</span>
        <span class="project-meta">
          {(problem || !exists) && (
            <span class={problem || isExpected ? "badge trouble" : "badge"}>
              {problem ? "Unreadable" : "Missing"}
            </span>
          )}
          {facts && <span>{facts}</span>}
          {bytes !== null && <span>{sizeOf(bytes)}</span>}
          {modifiedAt && <Ago time={modifiedAt} />}
        </span>
      </summary>
      {isOpen && (
        <div class="project-file-body">
          {problem && <p class="muted">This cannot be read, because {problem}.</p>}
          {!problem && (exists ? children : <p class="muted">Nothing is at this path.</p>)}
        </div>
      )}
    </details>
  );
}
