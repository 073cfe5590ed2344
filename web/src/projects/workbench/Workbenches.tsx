import "./workbench.css";
import { useRef } from "preact/hooks";
import { projectKey } from "../../kit/project-names";
import { Awaited } from "../../kit/ui/Awaited";
import { Button } from "../../kit/ui/Button";
import { useReply } from "../../kit/use-reply";
import { useVisitState } from "../../kit/visits";
import type { WorkbenchFacts, WorkbenchListing } from "../../kit/wire";
import { workbenchChanges } from "../changes";
import type { Tree } from "../nodes";
import { Section } from "../Section";
import { WorkbenchEntry } from "./WorkbenchEntry";

const FIRST_SHOWN = 5;

export function Workbenches({ refs }: { refs: string[] }) {
  const query = refs.map((ref): [string, string] => ["project", ref]);
  const reply = useReply<WorkbenchListing>("/api/workbenches", query, workbenchChanges);
  return (
    <Section title="Workbenches">
      {reply.value ? <Entries {...reply.value} /> : <Awaited reply={reply} />}
    </Section>
  );
}

/** Those of projects that are neither added nor known from a question or an idea, and so have no page. */
export function StrayWorkbenches({ tree }: { tree: Tree }) {
  const reply = useReply<WorkbenchListing>("/api/workbenches", {}, workbenchChanges);
  const known = new Set(tree.nodes.flatMap(({ refs }) => refs.map(projectKey)));
  const strays = reply.value?.workbenches.filter((each) => !known.has(projectKey(each.projectRef)));
  if (!strays?.length) return null;
  return (
    <Section title="Workbenches of other projects">
      <Entries workbenches={strays} />
    </Section>
  );
}

function Entries({ workbenches }: WorkbenchListing) {
  const [showsAll, setShowsAll] = useVisitState("all workbenches", false);
  const ordered = useSteadyOrder(workbenches);
  const unfoldedId = useRef(ordered.find(({ state }) => state !== "closed")?.workbenchId).current;
  // One that arrives must not push out one that is being read.
  const mostShown = useRef(FIRST_SHOWN - workbenches.length).current + workbenches.length;
  if (ordered.length === 0) {
    return <p class="muted">None yet. A host opens one to look at the project's live state.</p>;
  }
  const shown = showsAll ? ordered : ordered.slice(0, mostShown);
  return (
    <>
      <div class="project-files">
        {shown.map((workbench) => (
          <WorkbenchEntry
            key={workbench.workbenchId}
            workbench={workbench}
            startsOpen={workbench.workbenchId === unfoldedId}
          />
        ))}
      </div>
      {ordered.length > mostShown && (
        <div>
          <Button tone="quiet" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${ordered.length}`}
          </Button>
        </div>
      )}
    </>
  );
}

/** Open ones first, then the newest. One that closes meanwhile keeps its place. */
function useSteadyOrder(workbenches: WorkbenchFacts[]): WorkbenchFacts[] {
  const seenOpen = useRef(new Set<string>()).current;
  for (const { workbenchId, state } of workbenches) {
    if (state !== "closed") seenOpen.add(workbenchId);
  }
  const key = ({ workbenchId, openedAt }: WorkbenchFacts) =>
    `${Number(seenOpen.has(workbenchId))} ${openedAt} ${workbenchId}`;
  return workbenches.toSorted((one, other) => (key(one) < key(other) ? 1 : -1));
}
