import { Check, GitBranch, ShieldAlert } from "lucide-preact";
import { recordHref } from "../../kit/citations/href";
import { connection } from "../../kit/live";
import { projectName } from "../../kit/project-names";
import { hrefOf } from "../../kit/router";
import { Ago } from "../../kit/ui/Ago";
import type { AgentActivity, ApprovalRecord, AskBrief, SessionBrief } from "../../kit/wire";
import { gistOf } from "../../questions/approvals/permission";
import { wishOf } from "../../questions/approvals/wording";
import { agentText } from "../../questions/card/Origin";
import { pendingApprovals } from "../../questions/state/wall";
import { AskLine, Line, Lines, Masked } from "../Lines";

const MOST_FACTS = 6;

export function AgentEntry({ activity }: { activity: AgentActivity }) {
  const { project, session, open, uncollected, lastAsk } = activity;
  const isLive = connection.value !== "lost";
  const isWaiting = activity.isWaiting && isLive;
  const name = agentText(activity);
  const prompts = pendingApprovals.value.filter(({ id }) => activity.approvalIds.includes(id));
  const hasNoAsk = open.length + uncollected.length === 0;
  const linesOf = (asks: AskBrief[]) => asks.map((ask) => <AskLine key={ask.ref} ask={ask} />);
  const awaited = open.filter((ask) => ask.isAwaiting && isLive);
  const unawaited = open.filter((ask) => !awaited.includes(ask));
  const unlisted = activity.openAskCount - open.length;

  return (
    <section class={isWaiting ? "agent-entry is-waiting" : "agent-entry"} aria-label={name}>
      <header>
        <h3 class="truncated">{name}</h3>
        {project && (
          <span class="truncated" title={project.root ?? project.ref}>
            {projectName(project.ref)}
          </span>
        )}
        {project?.branch && (
          <span class="truncated">
            <GitBranch /> {project.branch}
          </span>
        )}
        {session?.closedAt && <span class="badge">session closed</span>}
        <Presence activity={activity} isWaiting={isWaiting} />
      </header>
      {session && <Report session={session} />}
      <ApprovalLines records={prompts} />
      <Lines title="Waiting on">{linesOf(awaited)}</Lines>
      <Lines title="Open">{linesOf(unawaited)}</Lines>
      {unlisted > 0 && <p class="work-more">and {unlisted.toLocaleString("en")} more</p>}
      <Lines title="Yet to collect" total={activity.uncollectedCount}>
        {uncollected.map((ask) => (
          <UncollectedLine key={ask.ref} ask={ask} />
        ))}
      </Lines>
      <Lines title="Last asked">{linesOf(hasNoAsk && lastAsk ? [lastAsk] : [])}</Lines>
    </section>
  );
}

function Presence({ activity, isWaiting }: { activity: AgentActivity; isWaiting: boolean }) {
  const { waitingSince, lastHeardAt } = activity;
  if (isWaiting) {
    return (
      <span class="agent-presence waiting">
        waiting for you{waitingSince && " · "}
        {waitingSince && <Ago time={waitingSince} brief />}
      </span>
    );
  }
  if (!lastHeardAt) return null;
  return (
    <span class="agent-presence">
      last heard <Ago time={lastHeardAt} />
    </span>
  );
}

/** What the agent says of itself, which Mousecat cannot check. */
function Report({ session }: { session: SessionBrief }) {
  const { task, ...others } = session.facts;
  if (Object.keys(session.facts).length === 0) return null;
  return (
    <div>
      {task && <p class="agent-task">{task}</p>}
      <ul class="agent-facts">
        {Object.entries(others)
          .slice(0, MOST_FACTS)
          .map(([name, text]) => (
            <li key={name} class="truncated" title={text}>
              <bdi>{name}</bdi> <span>{text}</span>
            </li>
          ))}
        <li>
          as it reported <Ago time={session.updatedAt} />
        </li>
      </ul>
    </div>
  );
}

function UncollectedLine({ ask }: { ask: AskBrief }) {
  return (
    <Line
      href={recordHref(ask.ref)}
      mark={<Check aria-hidden />}
      title={<Masked text={ask.title} as="A sensitive question" />}
      aside={
        <>
          saved <Ago time={ask.updatedAt} />
        </>
      }
    />
  );
}

export function ApprovalLines({ records }: { records: ApprovalRecord[] }) {
  return (
    <Lines title="Needs your approval">
      {records.map(({ id, value }) => (
        <Line
          key={id}
          href={hrefOf("approvals", id)}
          mark={<ShieldAlert aria-hidden />}
          title={value.asker ? gistOf(value) : wishOf(value)}
          aside={<Ago time={value.createdAt} />}
        />
      ))}
    </Lines>
  );
}
