import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { projectKey, projectName } from "../../kit/project-names";
import { navigate } from "../../kit/router";
import type { Facets as Counts } from "../../kit/wire";
import { capitalized, monthName, standingName } from "../words";
import { daysOf, type Filters, filters, hrefUnfiltered, hrefWith, narrowingCount } from "./filters";

const SHOWN_AT_FIRST = 8;
const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

interface Choice {
  name: string;
  count: number;
  isChosen: boolean;
  /** Chooses it or, if it is chosen, takes it back. */
  href: string;
}

export function Facets({ facets }: { facets: Counts | undefined }) {
  return (
    <nav class="facets" aria-label="Filters" onKeyDown={moveWithArrows}>
      <Facet title="Project" choices={choicesOf("project", facets?.projects, projectName)} />
      <Facet title="Kind" choices={choicesOf("kind", facets?.kinds, capitalized)} />
      <Facet title="Standing" choices={choicesOf("standing", facets?.standings, standingName)} />
      <Facet title="Date" choices={monthsOf(facets?.months)}>
        <Day name="from" label="From" />
        <Day name="to" label="To" />
      </Facet>
      {narrowingCount() > 0 && (
        <a class="facet" href={hrefUnfiltered()}>
          Clear the filters
        </a>
      )}
    </nav>
  );
}

function moveWithArrows(event: KeyboardEvent): void {
  const direction = ARROWS[event.key];
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".facet")];
  const index = stops.indexOf(event.target as HTMLElement);
  if (!direction || index < 0) return;
  event.preventDefault();
  stops[index + direction]?.focus();
}

/** The most frequent first. The chosen one stays listed even when nothing has it. */
function choicesOf(
  filter: keyof Filters,
  counts: Record<string, number> = {},
  nameOf: (value: string) => string,
): Choice[] {
  const chosen = filters.value[filter];
  const isChosen = (value: string) =>
    chosen !== undefined && projectKey(value) === projectKey(chosen);
  const entries = Object.entries(counts).sort(
    ([a, one], [b, other]) => other - one || a.localeCompare(b),
  );
  if (chosen && !Object.keys(counts).some(isChosen)) entries.push([chosen, 0]);
  return entries.map(([value, count]) => ({
    name: nameOf(value),
    count,
    isChosen: isChosen(value),
    href: hrefWith({ [filter]: isChosen(value) ? "" : value }),
  }));
}

function monthsOf(counts: Record<string, number> = {}): Choice[] {
  const newestFirst = Object.entries(counts).sort(([one], [other]) => other.localeCompare(one));
  return newestFirst.map(([month, count]) => {
    const days = daysOf(month);
    const isChosen = days.from === filters.value.from && days.to === filters.value.to;
    return {
      name: monthName(month),
      count,
      isChosen,
      href: hrefWith(isChosen ? { from: "", to: "" } : days),
    };
  });
}

interface FacetProps {
  title: string;
  choices: Choice[];
  children?: ComponentChildren;
}

function Facet({ title, choices, children }: FacetProps) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = choices.filter(
    ({ isChosen }, index) => showsAll || isChosen || index < SHOWN_AT_FIRST,
  );
  if (choices.length === 0 && !children) return null;
  return (
    <section aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      {shown.map(({ name, count, isChosen, href }) => (
        <a key={name} class="facet" href={href} aria-current={isChosen || undefined}>
          <span class="truncated">{name}</span> {isChosen && <Check />}
          <span class="facet-count">{count.toLocaleString("en")}</span>
        </a>
      ))}
      {choices.length > SHOWN_AT_FIRST && (
        <button type="button" class="facet muted" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${choices.length}`}
        </button>
      )}
      {children}
    </section>
  );
}

function Day({ name, label }: { name: "from" | "to"; label: string }) {
  return (
    <label class="facet-day">
      {label}
      <input
        class="field"
        type="date"
        max="9999-12-31"
        value={filters.value[name] ?? ""}
        onInput={({ currentTarget }) =>
          navigate(hrefWith({ [name]: currentTarget.value }), { replace: true })
        }
      />
    </label>
  );
}
