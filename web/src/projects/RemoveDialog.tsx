import { hrefOf, navigate } from "../kit/router";
import { Button } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import { Dialog } from "../kit/ui/Dialog";
import type { Node } from "../kit/wire";
import { useProjectCommand } from "./administration";

export function RemoveDialog({ node, onClose }: { node: Node; onClose: () => void }) {
  const isGroup = node.kind === "group";
  const { send, isBusy, problem } = useProjectCommand(() => navigate(hrefOf("projects")));
  const remove = () => send({ action: "remove", id: node.id, isGroup });
  const footer = (
    <>
      <Button keys="Escape" onPress={onClose}>
        Keep
      </Button>
      <Button tone="danger" keys="Mod+Enter" disabled={isBusy} onPress={remove}>
        Remove
      </Button>
    </>
  );
  return (
    <Dialog title={`Remove ${node.label}?`} onClose={onClose} onConfirm={remove} footer={footer}>
      <p class="muted">
        {isGroup
          ? "Its members stay, each as a project of its own."
          : "Mousecat stops reading its folder. Its files, questions and rulings stay."}
      </p>
      {problem && <Callout tone="problem">{problem}</Callout>}
    </Dialog>
  );
}
