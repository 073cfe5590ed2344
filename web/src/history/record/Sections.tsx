/** A file is read in sections. Its own record lists them, and each leads on to its neighbours. */

import { Citation } from "../../kit/citations/Cited";
import { recordHref } from "../../kit/citations/href";
import { navigate } from "../../kit/router";
import { CommandButton } from "../../kit/ui/Button";
import { Gradual } from "../../kit/ui/Gradual";
import { useReply } from "../../kit/use-reply";
import type { FileSource, RecordPage, ResolvedLink, Unresolved } from "../../kit/wire";
import { recordChanges } from "../changes";
import { useTurn } from "../Pager";
import { sectionsOf } from "./page";

export function Sections({ page, source }: { page: RecordPage; source: FileSource }) {
  const fileRef = `source:${source.surfaceId}:${source.path}`;
  if (page.summary.ref !== fileRef) return <Neighbours of={page.summary.ref} fileRef={fileRef} />;
  const sections = sectionsOf(page);
  if (sections.length === 0) return null;
  return (
    <section aria-label="Sections">
      <h2>Sections</h2>
      <ol class="record-options">
        <Gradual entries={sections} render={drawSection} />
      </ol>
    </section>
  );
}

function drawSection({ ref, target, title }: ResolvedLink) {
  return (
    <li>
      <Citation to={ref ?? target}>{title ?? target}</Citation>
    </li>
  );
}

function Neighbours({ of, fileRef }: { of: string; fileRef: string }) {
  const { value: file } = useReply<RecordPage | Unresolved>(
    "/api/history/record",
    { ref: fileRef },
    recordChanges,
  );
  const refs = file?.status === "resolved" ? sectionsOf(file).map(({ target }) => target) : [];
  const index = refs.indexOf(of);
  const previous = useStep("Previous section", "[", refs[index - 1]);
  const next = useStep("Next section", "]", index < 0 ? undefined : refs[index + 1]);
  return (
    <nav class="record-neighbours" aria-label="Sections">
      <CommandButton command={previous} tone="quiet">
        Previous
      </CommandButton>
      <Citation to={fileRef}>All sections</Citation>
      <CommandButton command={next} tone="quiet">
        Next
      </CommandButton>
    </nav>
  );
}

function useStep(label: string, key: string, ref: string | undefined) {
  return useTurn(label, key, ref ? () => navigate(recordHref(ref)) : null);
}
