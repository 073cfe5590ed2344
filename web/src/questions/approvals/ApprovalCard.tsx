import "./approval.css";
import { ShieldAlert } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { messageOf, post } from "../../kit/api";
import { type Command, useCommands } from "../../kit/commands";
import { notify } from "../../kit/notices";
import { merge, type RecordsReply } from "../../kit/records";
import { hrefOf, navigate } from "../../kit/router";
import { Ago } from "../../kit/ui/Ago";
import { CommandButton } from "../../kit/ui/Button";
import { Facts } from "../../kit/ui/Facts";
import type { ApprovalRecord } from "../../kit/wire";
import { Unverified } from "../card/Origin";
import { useArmed } from "../card/use-armed";
import { useCardFocus } from "../card/use-card-focus";
import { currentId } from "../state/selection";

const DECISIONS = { no: "Deny", once: "Allow once", always: "Always allow" };

/** Mousecat's own question. No key decides it, so none that was meant for another card can. */
export function ApprovalCard({ record }: { record: ApprovalRecord }) {
  const approval = record.value;
  const isArmed = useArmed().value;
  const [isDeciding, setDeciding] = useState(false);

  const offered = useMemo(
    () =>
      Object.entries(DECISIONS).map(
        ([decision, label]): Command => ({
          label,
          group: "Approval",
          available: () => isArmed && !isDeciding,
          run: () => {
            setDeciding(true);
            decide(record, decision).finally(() => setDeciding(false));
          },
        }),
      ),
    [record, isArmed, isDeciding],
  );
  useCommands(offered);

  return (
    <article ref={useCardFocus()} class="card" aria-labelledby="prompt" tabIndex={-1}>
      <div class="approval">
        <p class="approval-band">
          <ShieldAlert /> Mousecat needs your approval
          <Ago time={approval.createdAt} />
        </p>
        <div class="approval-body">
          <h1 id="prompt">
            {approval.host} wants to {approval.grantAllows}
          </h1>
          <Facts
            facts={{
              Host: (
                <>
                  {approval.host} {!approval.verified && <Unverified />}
                </>
              ),
              Client: approval.client,
              Grant: <code>{approval.grant}</code>,
              Tool: <code>{approval.tool}</code>,
            }}
          />
          <p class="eyebrow">The exact request</p>
          <pre class="verbatim">{approval.request}</pre>
          <p class="muted">
            Once allows this request and no other. Always gives the host the grant, until you run{" "}
            <code>mousecatd host ungrant</code>.
          </p>
          <div class="button-row">
            {offered.map((command) => (
              <CommandButton key={command.label} command={command} />
            ))}
          </div>
        </div>
      </div>
    </article>
  );
}

async function decide({ id, revision }: ApprovalRecord, decision: string): Promise<void> {
  try {
    const reply = await post<RecordsReply>("/api/approvals", { id, revision, decision });
    merge(reply.records);
    if (currentId.peek() === id) navigate(hrefOf("questions"));
  } catch (error) {
    notify(`Your decision was not recorded. ${messageOf(error)}`, hrefOf("approvals", id));
  }
}
