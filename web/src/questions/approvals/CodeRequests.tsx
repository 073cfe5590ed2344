/** The cards on which a host asks to run its code, or to apply a model's change. */

import { useMemo } from "preact/hooks";
import { UnifiedDiff } from "../../kit/markdown/Diff";
import { Attributed } from "../../kit/ui/Attributed";
import { Callout } from "../../kit/ui/Callout";
import { Facts } from "../../kit/ui/Facts";
import type { Approval, CodeRun, Patch } from "../../kit/wire";
import { revealed } from "./permission";

interface Shown {
  folder: string;
  commands: string[];
}

interface Task {
  instruction: string;
}

/** Whatever else the task sets is shown too, since the approval covers all of it. */
function taskText({ instruction, ...settings }: Task): string {
  if (Object.keys(settings).length === 0) return instruction;
  return `${instruction}\n\n${JSON.stringify(settings, null, 2)}`;
}

export function hoursOf({ lifetimeSeconds }: CodeRun): string {
  return `${lifetimeSeconds / 3600} hours`;
}

export function CodeRunRequest({ approval, run }: { approval: Approval; run: CodeRun }) {
  const { host, request } = approval;
  const shown: Shown & { task?: Task; template?: string } = JSON.parse(request);
  return (
    <>
      <Callout tone="problem">
        Mousecat would run this agent's code outside its sandbox, as you. The agent can edit the
        tests first, so that code can do whatever you can: read your files and keys, change them,
        and use the network.
        {run.model && ` The code that ${run.model} writes runs the same way.`}
      </Callout>
      <Facts
        facts={{
          Host: host,
          Project: run.project,
          Folder: <code>{revealed(shown.folder)}</code>,
          Template: shown.template && <code>{revealed(shown.template)}</code>,
          Model: run.model,
        }}
      />
      {shown.commands.length > 0 && (
        <Attributed by="The commands">
          <pre class="verbatim">{revealed(shown.commands.join("\n"))}</pre>
        </Attributed>
      )}
      {shown.task && (
        <Attributed by="The task, as the agent wrote it">
          <pre class="verbatim">{revealed(taskText(shown.task))}</pre>
        </Attributed>
      )}
      <div class="approval-terms">
        <Facts
          facts={{
            Once: "Lets this request run one time, within a day.",
            [hoursOf(run)]:
              `Lets ${host} run any command in ${run.project} for that long. You can end it sooner in Settings.`,
          }}
        />
      </div>
    </>
  );
}

export function PatchRequest({ approval, patch }: { approval: Approval; patch: Patch }) {
  const { request } = approval;
  const shown: Shown & { task: string; diff: string } = useMemo(
    () => JSON.parse(request),
    [request],
  );
  return (
    <>
      <Facts
        facts={{
          Folder: <code>{revealed(shown.folder)}</code>,
          "Written by": patch.model,
          Checks: (
            <>
              <span class="badge good">Passed</span> {patch.checks.join(", ")}, in a copy
            </>
          ),
          Commands: <code>{revealed(shown.commands.join("; "))}</code>,
        }}
      />
      {patch.passedBefore && (
        <Callout>
          These checks passed before the change too, so they do not show that it does its task.
        </Callout>
      )}
      <Attributed by="The task, as the agent wrote it">
        <p class="verbatim">{revealed(shown.task)}</p>
      </Attributed>
      <UnifiedDiff source={revealed(shown.diff)} firstLine={1} />
      <p class="approval-terms">
        Apply writes all of this or none, and only if these files are unchanged. If others have
        changed, the checks run again first.
      </p>
    </>
  );
}
