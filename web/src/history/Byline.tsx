import { projectName } from "../kit/project-names";
import type { Summary } from "../kit/wire";
import { capitalized, dayName, iconOf, standingName } from "./words";

export function Standing({ standing }: { standing: string }) {
  return (
    <span class={standing === "answered" ? "badge good" : "badge"}>{standingName(standing)}</span>
  );
}

/** What a record is, how it stands, and where and when it came from. */
export function Byline({ summary, origin }: { summary: Summary; origin?: string }) {
  const { kind, standing, project, date } = summary;
  const Icon = iconOf(kind);
  return (
    <span class="byline">
      <span>
        <Icon /> {capitalized(kind)}
      </span>
      <Standing standing={standing} />
      {project && <strong class="truncated">{projectName(project)}</strong>}
      {origin && <span class="truncated byline-origin">{origin}</span>}
      <time dateTime={date}>{dayName(date)}</time>
    </span>
  );
}
