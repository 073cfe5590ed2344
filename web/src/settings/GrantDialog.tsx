import { useState } from "preact/hooks";
import { Callout } from "../kit/ui/Callout";
import { ConfirmDialog } from "../kit/ui/ConfirmDialog";
import type { HostSummary } from "../kit/wire";
import { allowedBy, useHostCommand } from "./administration";

const NARROWABLE = "tool-invocation";

interface GrantDialogProps {
  host: HostSummary;
  onClose: () => void;
  onDone: () => void;
}

export function GrantDialog({ host: { name, grantable }, onClose, onDone }: GrantDialogProps) {
  const [chosen, setChosen] = useState<string | null>(null);
  const [scope, setScope] = useState("");
  const { send, isBusy, failure } = useHostCommand(onDone);
  const confirm = () => {
    if (!chosen) return;
    const grant = chosen === NARROWABLE && scope.trim() ? `${chosen}:${scope.trim()}` : chosen;
    send({ action: "grant", name, grant });
  };

  return (
    <ConfirmDialog
      title={`Give ${name} a grant`}
      onClose={onClose}
      onConfirm={confirm}
      action="Give"
      disabled={!chosen || isBusy}
    >
      <fieldset class="preferences" aria-label="Grant">
        {grantable.map((grant) => (
          <label key={grant} class="setting-choice">
            <input
              type="radio"
              name="grant"
              data-autofocus
              checked={chosen === grant}
              onChange={() => setChosen(grant)}
            />
            <span>
              <strong>{grant}</strong>
              <span class="muted">It may {allowedBy(grant)}.</span>
            </span>
          </label>
        ))}
      </fieldset>
      {chosen === NARROWABLE && (
        <label class="grant-scope">
          <span class="muted">Only for one upstream, tool, feed or project (optional)</span>
          <input
            class="field"
            type="text"
            placeholder="upstream:ID, capability:ID/TOOL, feed:ID, project:ID"
            spellcheck={false}
            autoCapitalize="off"
            value={scope}
            onInput={(event) => setScope(event.currentTarget.value)}
          />
        </label>
      )}
      {failure && <Callout tone="problem">{failure}</Callout>}
    </ConfirmDialog>
  );
}
