import { Check } from "lucide-preact";
import { recordHref, searchHref } from "../kit/citations/href";
import { projectName } from "../kit/project-names";
import { Ago } from "../kit/ui/Ago";
import { Awaited } from "../kit/ui/Awaited";
import { Segmented } from "../kit/ui/Segmented";
import { useReply } from "../kit/use-reply";
import { useVisitState } from "../kit/visits";
import type { Hit, SearchPage } from "../kit/wire";
import { outcomeChanges } from "./changes";
import { RowTitle } from "./RowTitle";
import { Section } from "./Section";

const STANDINGS = [
  ["answered", "Rulings"],
  ["reported", "Reported"],
  ["proposed", "Proposed"],
] as const;
const NONE = {
  answered: "No rulings yet. Your answers are recorded here.",
  reported: "No host has reported a result.",
  proposed: "No host has recorded a proposal.",
};
type Standing = keyof typeof NONE;

/** The latest of each, from the history. A group has a list for each project that has any. */
export function Outcomes({ refs }: { refs: string[] }) {
  const [standing, setStanding] = useVisitState<Standing>("outcomes", "answered");
  const choice = (
    <Segmented
      label="Outcomes to show"
      options={STANDINGS}
      chosen={standing}
      onChoose={setStanding}
    />
  );
  return (
    <Section title="Recorded outcomes" aside={choice}>
      <div class="project-outcomes">
        {refs.map((project) => (
          <Latest key={project} project={project} standing={standing} isAlone={refs.length === 1} />
        ))}
        <p class="muted project-none">{NONE[standing]}</p>
      </div>
    </Section>
  );
}

interface LatestProps {
  project: string;
  standing: Standing;
  isAlone: boolean;
}

function Latest({ project, standing, isAlone }: LatestProps) {
  const filters = { project, standing };
  const limit = isAlone ? "6" : "3";
  const reply = useReply<SearchPage>("/api/history", { ...filters, limit }, outcomeChanges);
  if (!reply.value) return <Awaited reply={reply} />;
  const { records, total } = reply.value;
  if (total === 0) return null;
  return (
    <>
      <ul class="project-rows">
        {records.map((hit) => (
          <Outcome key={hit.ref} hit={hit} project={isAlone ? null : project} />
        ))}
      </ul>
      {total > records.length && (
        <a href={searchHref(filters)} data-stop>
          See all {total.toLocaleString("en")}
          {!isAlone && ` of ${projectName(project)}`} in History
        </a>
      )}
    </>
  );
}

function Outcome({ hit, project }: { hit: Hit; project: string | null }) {
  return (
    <li>
      <a class="project-row" href={recordHref(hit.ref)} data-stop>
        <RowTitle text={hit.title} />
        {hit.answer && (
          <span class="project-answer truncated">
            <Check /> {hit.answer}
          </span>
        )}
        <span class="project-meta">
          <span class="truncated">
            {project ? `${projectName(project)} · ${hit.origin}` : hit.origin}
          </span>
          <Ago time={hit.date} />
        </span>
      </a>
    </li>
  );
}
