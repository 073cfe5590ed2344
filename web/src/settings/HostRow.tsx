import { Plus } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Ago, fullTime } from "../kit/ui/Ago";
import { Button } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import type { HostSummary } from "../kit/wire";
import { ANONYMOUS, LOCAL, useHostCommand } from "./administration";
import { GrantDialog } from "./GrantDialog";
import { BroadGrants, NarrowGrants } from "./Grants";
import { RevokeDialog } from "./RevokeDialog";

const STATUS_NAMES = { active: "Active", expired: "Expired", revoked: "Revoked" };

const BUILT_IN = new Map([
  [ANONYMOUS, "Any caller without a token"],
  [LOCAL, "Your own scripts and feeds"],
]);

export function HostRow({ host }: { host: HostSummary }) {
  const row = useRef<HTMLLIElement>(null);
  const [dialog, setDialog] = useState<"grant" | "revoke" | null>(null);
  const [changesMade, setChangesMade] = useState(0);
  const close = () => setDialog(null);
  const onDone = () => {
    close();
    setChangesMade((count) => count + 1);
  };
  // A change may take away the very button that made it.
  useLayoutEffect(() => {
    if (changesMade > 0 && document.activeElement === document.body) row.current?.focus();
  }, [changesMade]);

  const { send, failure } = useHostCommand(onDone);
  const { name, status } = host;
  const isActive = status === "active";
  const take = (grant: string) => send({ action: "ungrant", name, grant });

  return (
    <li ref={row} class="host" aria-label={name} tabIndex={-1}>
      <div class="host-head">
        <h3>{name}</h3>
        <span class={isActive ? "badge good" : "badge"}>{STATUS_NAMES[status]}</span>
        {isActive && (
          <Button tone="quiet" onPress={() => setDialog("revoke")}>
            Revoke<span class="spoken-only"> {name}</span>
          </Button>
        )}
      </div>
      <HostFacts host={host} />
      <div class="grants">
        {isActive && <BroadGrants host={host} onTake={take} />}
        {host.grantable.length > 0 && (
          <Button tone="quiet" onPress={() => setDialog("grant")}>
            <Plus /> {isActive ? "Give a grant" : "Let back in"}
          </Button>
        )}
      </div>
      {isActive && <NarrowGrants host={host} onTake={take} />}
      {failure && <Callout tone="problem">{failure}</Callout>}
      {dialog === "grant" && <GrantDialog host={host} onClose={close} onDone={onDone} />}
      {dialog === "revoke" && <RevokeDialog name={name} onClose={close} onDone={onDone} />}
    </li>
  );
}

function HostFacts({ host: { name, status, lastSeenAt, expiresAt } }: { host: HostSummary }) {
  return (
    <div class="host-facts muted">
      {BUILT_IN.has(name) && <span>{BUILT_IN.get(name)}</span>}
      {lastSeenAt ? (
        <span>
          Last seen <Ago time={lastSeenAt} />
        </span>
      ) : (
        <span>Never seen</span>
      )}
      {expiresAt && status !== "revoked" && (
        <span>
          {status === "expired" ? "Expired" : "Expires"} {fullTime(expiresAt)}
        </span>
      )}
    </div>
  );
}
