import { Citation, Cited } from "../../kit/citations/Cited";
import { Gradual } from "../../kit/ui/Gradual";
import { Phrase } from "../../kit/ui/Phrase";
import type { ResolvedLink } from "../../kit/wire";
import { relationName } from "../words";

const TROUBLES: Partial<Record<ResolvedLink["status"], string>> = {
  ambiguous: "ambiguous",
  unresolved: "not found",
  "unresolved-revision": "revision not found",
};

interface ReferencesProps {
  title: string;
  links: ResolvedLink[];
  none: string;
  areIncoming?: boolean;
}

export function References({ title, links, none, areIncoming = false }: ReferencesProps) {
  const groups = Map.groupBy(links, (link) => relationName(link, areIncoming));
  return (
    <section class="references" aria-label={title}>
      <h2>
        {title} {links.length > 0 && <span class="muted">{links.length}</span>}
      </h2>
      {links.length === 0 && <p class="muted">{none}</p>}
      {[...groups].map(([relation, members]) => (
        <div key={relation}>
          <h3 class="eyebrow">{relation}</h3>
          <ul>
            <Gradual entries={members} render={drawReference} />
          </ul>
        </div>
      ))}
    </section>
  );
}

function drawReference({ ref, target, title, status, basis }: ResolvedLink) {
  return (
    <li>
      <Citation to={ref ?? target}>{title ? <Phrase text={title} /> : target}</Citation>{" "}
      {TROUBLES[status] && <span class="badge">{TROUBLES[status]}</span>}
      <span class="reference-basis">
        <Cited text={basis} />
      </span>
    </li>
  );
}
