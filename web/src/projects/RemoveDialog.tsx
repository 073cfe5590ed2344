import { hrefOf, navigate } from "../kit/router";
import { Callout } from "../kit/ui/Callout";
import { ConfirmDialog } from "../kit/ui/ConfirmDialog";
import { useAttempt } from "../kit/use-attempt";
import type { Node } from "../kit/wire";
import { administer } from "./administration";

export function RemoveDialog({ node, onClose }: { node: Node; onClose: () => void }) {
  const isGroup = node.kind === "group";
  const { attempt, isBusy, failure } = useAttempt();
  const remove = async () => {
    await administer({ action: "remove", id: node.id, isGroup });
    navigate(hrefOf("projects"));
  };
  return (
    <ConfirmDialog
      title={`Remove ${node.label}?`}
      action="Remove"
      tone="danger"
      disabled={isBusy}
      onConfirm={() => attempt(remove)}
      onClose={onClose}
    >
      <p class="muted">
        {isGroup
          ? "Its members stay, each as a project of its own."
          : "Mousecat stops reading its folder. Its files, questions and rulings stay."}
      </p>
      {failure && <Callout tone="problem">{failure}</Callout>}
    </ConfirmDialog>
  );
}
