import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { isAvailable } from "../../kit/commands";
import { chordOf } from "../../kit/keys";
import { FoldedDiff } from "../../kit/markdown/Diff";
import { markChanges } from "../../kit/markdown/diff-lines";
import { nameOfProject } from "../../kit/project-names";
import { Facts } from "../../kit/ui/Facts";
import { useLoaded } from "../../kit/use-loaded";
import type { ApprovalRecord, Asker } from "../../kit/wire";
import { ApprovalFrame } from "./ApprovalFrame";
import { patchLines, readPermission, revealed, type Subject } from "./permission";
import { type Choice, useDecisions } from "./use-decisions";

const NOTE_CHARS = 2_000;

// No question uses these keys, so none that was meant for another card decides this one.
const CHOICES: Choice[] = [
  { decision: "no", label: "Deny", keys: ["Alt+Backspace"] },
  { decision: "once", label: "Allow", keys: ["Alt+Enter"] },
  { decision: "held", label: "Leave to the terminal", keys: ["Shift+H"] },
];

/** A host's own permission prompt, captured by its hook. */
export function PermissionCard({ record, asker }: { record: ApprovalRecord; asker: Asker }) {
  const approval = record.value;
  const { agent, project } = asker;
  const { wish, subject, path, reason, others } = useMemo(
    () => readPermission(approval),
    [approval],
  );
  const note = useSignal("");
  const offered = useDecisions(record, CHOICES, note);
  const [deny] = offered;

  return (
    <ApprovalFrame
      band={`${agent.client} needs your permission`}
      createdAt={approval.createdAt}
      decisions={offered}
    >
      <h1 id="prompt">
        {agent.name} wants to {wish} in {nameOfProject(project, "no project")}
      </h1>
      <Facts
        facts={{
          Folder: agent.cwd && <code>{revealed(agent.cwd)}</code>,
          Branch: project?.branch,
          File: path && <code>{path}</code>,
          "Its reason": reason,
        }}
      />
      {subject && <SubjectView subject={subject} />}
      {others.length > 0 && (
        <dl class="facts">
          {others.map(([name, value]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd class="verbatim">
                <code>{value}</code>
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      <details>
        <summary>The request as it was sent</summary>
        <pre class="verbatim">{revealed(approval.request)}</pre>
      </details>
      <input
        type="text"
        class="field"
        aria-label="Why you deny it"
        placeholder="A reason to deny it, then Enter"
        maxLength={NOTE_CHARS}
        value={note}
        onKeyDown={(event) => {
          if (chordOf(event) === "Enter" && deny && isAvailable(deny)) deny.run();
        }}
        onInput={(event) => {
          note.value = event.currentTarget.value;
        }}
      />
    </ApprovalFrame>
  );
}

function SubjectView({ subject }: { subject: Subject }) {
  if (subject.kind === "change") return <Change before={subject.before} after={subject.after} />;
  if (subject.kind === "patch") return <Patch text={subject.text} />;
  return <pre class="verbatim">{subject.text}</pre>;
}

function Patch({ text }: { text: string }) {
  const lines = useMemo(() => markChanges(patchLines(text)), [text]);
  return <FoldedDiff lines={lines} />;
}

function Change({ before, after }: { before: string; after: string }) {
  const compare = useCallback(async () => {
    const { changesBetween } = await import("../reading/changes");
    // An edit does not say where in its file it lies.
    const unplaced = { before: undefined, after: undefined };
    return changesBetween(before, after).map((line) => ({ ...line, ...unplaced }));
  }, [before, after]);
  const { value: lines, error } = useLoaded(compare);
  if (lines) return <FoldedDiff lines={lines} />;
  return error ? <pre class="verbatim">{JSON.stringify({ before, after }, null, 2)}</pre> : null;
}
