import "./approval.css";
import { ShieldAlert } from "lucide-preact";
import { Ago } from "../../kit/ui/Ago";
import { CommandButton } from "../../kit/ui/Button";
import { Facts } from "../../kit/ui/Facts";
import type { Approval, ApprovalRecord } from "../../kit/wire";
import { Unverified } from "../card/Origin";
import { useCardFocus } from "../card/use-card-focus";
import { FolderRequest } from "./FolderRequest";
import { revealed } from "./permission";
import { type Choice, useDecisions } from "./use-decisions";

const GRANT_CHOICES: Choice[] = [
  { decision: "no", label: "Deny" },
  { decision: "once", label: "Allow once" },
  { decision: "always", label: "Always allow" },
];
const FOLDER_CHOICES: Choice[] = [
  { decision: "no", label: "Deny" },
  { decision: "once", label: "Allow" },
];

export function wishOf({ host, folder, grantAllows }: Approval): string {
  if (!folder) return `${host} wants to ${grantAllows}`;
  const name = revealed(folder.root.split(/[\\/]/).at(-1) || folder.root);
  const isSurvey = folder.purpose === "survey";
  return `${host} wants to ${isSurvey ? "look into" : "read files in"} the folder ${name}`;
}

/** Mousecat's own question. No key decides it, so none that was meant for another card can. */
export function ApprovalCard({ record }: { record: ApprovalRecord }) {
  const approval = record.value;
  const { folder } = approval;
  const offered = useDecisions(record, folder ? FOLDER_CHOICES : GRANT_CHOICES);

  return (
    <article ref={useCardFocus()} class="card" aria-labelledby="prompt" tabIndex={-1}>
      <div class="approval">
        <p class="approval-band">
          <ShieldAlert /> Mousecat needs your approval
          <Ago time={approval.createdAt} />
        </p>
        <div class="approval-body">
          <h1 id="prompt">{wishOf(approval)}</h1>
          <Facts
            facts={{
              Host: (
                <>
                  {approval.host} {!approval.verified && <Unverified />}
                </>
              ),
              Client: approval.client,
              Grant: approval.grant && <code>{approval.grant}</code>,
              Tool: <code>{approval.tool}</code>,
            }}
          />
          {folder ? (
            <FolderRequest folder={folder} request={approval.request} />
          ) : (
            <GrantRequest request={approval.request} />
          )}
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

function GrantRequest({ request }: { request: string }) {
  return (
    <>
      <p class="eyebrow">The exact request</p>
      <pre class="verbatim">{request}</pre>
      <p class="muted">
        Once allows this request and no other. Always gives the host the grant, until you take it
        away in Settings.
      </p>
    </>
  );
}
