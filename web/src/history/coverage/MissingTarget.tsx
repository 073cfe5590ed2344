import { Uncited } from "../../kit/citations/Cited";
import { recordHref, searchHref } from "../../kit/citations/href";
import { Phrase } from "../../kit/ui/Phrase";
import type { Unresolved } from "../../kit/wire";
import { Byline } from "../Byline";
import { Files } from "./Files";

const EXPLANATIONS: Record<Unresolved["status"], [title: string, reason: string]> = {
  unresolved: [
    "This is not in the history",
    "It may be in a file that is not indexed, in another workspace, or mistyped.",
  ],
  ambiguous: ["More than one record goes by this id", "Choose the one that was meant."],
  "unresolved-revision": [
    "That revision is not in the history",
    "The record is here, but was never read in that state.",
  ],
};

/** Why an id of a certain form most often leads nowhere. */
const CAUSES: [form: RegExp, cause: string][] = [
  [
    /^[0-9a-f]{7,40}$/,
    "A commit is known only once an agent's record declares it. Mousecat does not read git's log.",
  ],
  [/^source:/, "Its file is not declared, is not text or cannot be read, or has no such heading."],
];

/** Where a citation leads when it names no record, or several: to what the history does hold. */
export function MissingTarget({
  target: { status, requested, candidates },
}: {
  target: Unresolved;
}) {
  const [title, reason] = EXPLANATIONS[status];
  const cause = status === "unresolved" && CAUSES.find(([form]) => form.test(requested))?.[1];
  return (
    <div class="history-column">
      <h1>{title}</h1>
      <p>
        <code>{requested}</code>
      </p>
      <p class="muted">
        {cause || reason} <a href={searchHref({ query: requested })}>Search for mentions of it</a>
      </p>
      {status === "unresolved" && candidates.length > 0 && (
        <h2>Records that mention or resemble it</h2>
      )}
      {candidates.length > 0 && (
        <ul aria-label="Candidates">
          {candidates.map((candidate) => (
            <li key={candidate.ref}>
              <a class="hit candidate" href={recordHref(candidate.ref)}>
                <span class="hit-title">
                  <Uncited>
                    <Phrase text={candidate.title} />
                  </Uncited>
                </span>
                <Byline summary={candidate} origin={candidate.ref} />
              </a>
            </li>
          ))}
        </ul>
      )}
      <h2>Coverage</h2>
      <Files />
    </div>
  );
}
