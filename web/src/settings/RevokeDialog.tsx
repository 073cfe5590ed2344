import { Callout } from "../kit/ui/Callout";
import { ConfirmDialog } from "../kit/ui/ConfirmDialog";
import { ANONYMOUS, LOCAL, useHostCommand } from "./administration";

interface RevokeDialogProps {
  name: string;
  onClose: () => void;
  onDone: () => void;
}

export function RevokeDialog({ name, onClose, onDone }: RevokeDialogProps) {
  const { send, isBusy, failure } = useHostCommand(onDone);
  const confirm = () => send({ action: "revoke", name });

  return (
    <ConfirmDialog
      title={`Revoke ${name}?`}
      onClose={onClose}
      onConfirm={confirm}
      action="Revoke"
      tone="danger"
      disabled={isBusy}
    >
      <div class="muted">
        Its calls are refused from now on. Its questions stay on the wall. <WayBack name={name} />
      </div>
      {failure && <Callout tone="problem">{failure}</Callout>}
    </ConfirmDialog>
  );
}

function WayBack({ name }: { name: string }) {
  if (name === ANONYMOUS) return <>Every caller will need a token, until you let it back in.</>;
  if (name === LOCAL) {
    return (
      <>
        For a new token, delete <code>local.token</code> from Mousecat's home and restart it.
      </>
    );
  }
  return (
    <>
      To come back it needs a new token, from <code>mousecatd setup</code> or{" "}
      <code>mousecatd host add</code>.
    </>
  );
}
