import { ChevronRight } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { post } from "../../kit/api";
import { projectName } from "../../kit/project-names";
import { hrefOf } from "../../kit/router";
import { Ago } from "../../kit/ui/Ago";
import { Awaited } from "../../kit/ui/Awaited";
import { Button } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import { ConfirmDialog } from "../../kit/ui/ConfirmDialog";
import { Facts } from "../../kit/ui/Facts";
import { useAttempt } from "../../kit/use-attempt";
import { useReply } from "../../kit/use-reply";
import type { WorkbenchDetail, WorkbenchFacts } from "../../kit/wire";
import { pendingApprovals } from "../../questions/state/wall";
import { workbenchChanges } from "../changes";
import { Receipts } from "./Receipts";
import { RepresentationPanel } from "./RepresentationPanel";
import { Sources } from "./Sources";

const STATES: Record<WorkbenchFacts["state"], [name: string, tone: string]> = {
  active: ["Active", "badge good"],
  waiting: ["Waiting for you", "badge accent"],
  stale: ["Stale", "badge bad"],
  closed: ["Closed", "badge"],
};

interface EntryProps {
  workbench: WorkbenchFacts;
  startsOpen: boolean;
}

export function WorkbenchEntry({ workbench, startsOpen }: EntryProps) {
  const { workbenchId, intent, host, adapterRef, state, updatedAt } = workbench;
  const [isOpen, setOpen] = useState(startsOpen);
  const [standing, tone] = STATES[state];
  return (
    <details
      class="project-file workbench"
      aria-label={intent}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary data-stop>
        <ChevronRight />
        <strong class="truncated" title={intent}>
          {intent}
        </strong>
        <span class="project-meta">
          <span class={tone}>{standing}</span>
          <span class="truncated">
            {host} · {adapterRef}
          </span>
          <Ago time={updatedAt} />
        </span>
      </summary>
      {isOpen && <Body id={workbenchId} />}
    </details>
  );
}

function Body({ id }: { id: string }) {
  const reply = useReply<WorkbenchDetail>("/api/workbenches/detail", { id }, workbenchChanges);
  const body = useRef<HTMLDivElement>(null);
  const isClosed = reply.value?.workbench.state === "closed";
  // Closing takes away the very button that did it.
  useEffect(() => {
    if (isClosed && document.activeElement === document.body) {
      body.current?.parentElement?.querySelector("summary")?.focus({ preventScroll: true });
    }
  }, [isClosed]);

  return (
    <div ref={body} class="workbench-body">
      {reply.value && reply.problem && (
        <Callout tone="problem">This may be out of date. {reply.problem}</Callout>
      )}
      {reply.value ? <Detail {...reply.value} /> : <Awaited reply={reply} />}
    </div>
  );
}

function Detail({ workbench, adapter, representation, receipts }: WorkbenchDetail) {
  const { workbenchId, subjectRefs, adapterRevision } = workbench;
  return (
    <>
      <Standing workbench={workbench} />
      {representation ? (
        <RepresentationPanel representation={representation} />
      ) : (
        <p class="muted">The project has not shown anything here yet.</p>
      )}
      <div class="workbench-part">
        <h3 class="eyebrow">Sources that it is pinned to</h3>
        <Sources vector={workbench.sourceVector} />
      </div>
      <Receipts receipts={receipts} />
      <div class="workbench-foot">
        <details>
          <summary class="eyebrow">Details</summary>
          <Facts
            facts={{
              "The agent's intent": workbench.intent,
              Project: projectName(workbench.projectRef),
              Subjects: subjectRefs.join(", "),
              Adapter: `${adapter.label ?? adapter.adapterId}, revision ${adapterRevision}`,
              Connector: adapter.connectorRef,
              Opened: <Ago time={workbench.openedAt} />,
              Id: <code>{workbenchId}</code>,
            }}
          />
        </details>
        {workbench.state !== "closed" && <Close workbench={workbench} />}
      </div>
    </>
  );
}

function Standing({ workbench: { state, reason, host } }: { workbench: WorkbenchFacts }) {
  if (state === "stale") {
    return (
      <Callout>
        <strong>Stale.</strong> {reason} Nothing more runs on it.
      </Callout>
    );
  }
  if (state === "closed") return reason ? <p class="muted">{reason}</p> : null;
  if (state === "active") return null;
  const card = pendingApprovals.value.find(
    ({ value }) => value.host === host && value.forwarding?.via === "workbench",
  );
  return (
    <Callout>
      An operation needs your approval.{" "}
      {card && <a href={hrefOf("approvals", card.id)}>See what {host} asks</a>}
    </Callout>
  );
}

function Close({ workbench: { workbenchId: id, host } }: { workbench: WorkbenchFacts }) {
  const [isAsking, setAsking] = useState(false);
  const { attempt, isBusy, failure } = useAttempt();
  const close = async () => {
    await post("/api/workbenches", { action: "close", id });
    setAsking(false);
  };
  return (
    <>
      <Button tone="quiet" onPress={() => setAsking(true)}>
        Close workbench
      </Button>
      {isAsking && (
        <ConfirmDialog
          title="Close this workbench?"
          action="Close it"
          tone="danger"
          disabled={isBusy}
          onConfirm={() => attempt(close)}
          onClose={() => setAsking(false)}
        >
          <div class="muted">
            {host} can run nothing more on it. What it shows, and its receipts, stay here.
          </div>
          {failure && <Callout tone="problem">{failure}</Callout>}
        </ConfirmDialog>
      )}
    </>
  );
}
