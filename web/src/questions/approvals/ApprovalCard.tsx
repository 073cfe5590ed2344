import "./approval.css";
import { ShieldAlert } from "lucide-preact";
import { Ago } from "../../kit/ui/Ago";
import { CommandButton } from "../../kit/ui/Button";
import { Facts } from "../../kit/ui/Facts";
import type { ApprovalRecord } from "../../kit/wire";
import { Unverified } from "../card/Origin";
import { useCardFocus } from "../card/use-card-focus";
import { type Choice, useDecisions } from "./use-decisions";

const CHOICES: Choice[] = [
  { decision: "no", label: "Deny" },
  { decision: "once", label: "Allow once" },
  { decision: "always", label: "Always allow" },
];

/** Mousecat's own question. No key decides it, so none that was meant for another card can. */
export function ApprovalCard({ record }: { record: ApprovalRecord }) {
  const approval = record.value;
  const offered = useDecisions(record, CHOICES);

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
            Once allows this request and no other. Always gives the host the grant, until you take
            it away in Settings.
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
