import { useState } from "preact/hooks";
import { Button } from "../../kit/ui/Button";
import { Dialog } from "../../kit/ui/Dialog";
import type { Item } from "../../kit/wire";
import { hold, holdReasons } from "../state/actions";
import { draftOf } from "../state/drafts";

export function HoldDialog({ item, onClose }: { item: Item; onClose: () => void }) {
  const [reason, setReason] = useState(
    () => holdReasons.get(item.key) ?? draftOf(item.key)?.notes ?? "",
  );
  const confirm = () => {
    hold(item, reason);
    onClose();
  };

  return (
    <Dialog
      title="Hold this question?"
      onClose={onClose}
      onConfirm={confirm}
      footer={
        <>
          <Button keys="Escape" onPress={onClose}>
            Cancel
          </Button>
          <Button tone="danger" keys="Mod+Enter" onPress={confirm}>
            Hold for good
          </Button>
        </>
      }
    >
      <p class="muted">
        The agent is told that you will not decide this, and stops waiting. A hold is final. To come
        back to the question, choose Later instead.
      </p>
      <textarea
        class="field"
        aria-label="Reason"
        placeholder="Reason (optional)"
        spellcheck={!item.sensitive}
        data-autofocus
        value={reason}
        onInput={(event) => setReason(event.currentTarget.value)}
      />
    </Dialog>
  );
}
