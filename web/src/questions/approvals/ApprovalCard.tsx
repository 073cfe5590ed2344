import { useMemo } from "preact/hooks";
import { Facts } from "../../kit/ui/Facts";
import type { Approval, ApprovalRecord } from "../../kit/wire";
import { Unverified } from "../card/Origin";
import { ApprovalFrame } from "./ApprovalFrame";
import { CodeRunRequest, hoursOf, PatchRequest } from "./CodeRequests";
import { FolderRequest } from "./FolderRequest";
import { ForwardingRequest } from "./ForwardingRequest";
import { PairingRequest } from "./PairingRequest";
import { type Choice, useDecisions } from "./use-decisions";
import { wishOf } from "./wording";

const GRANT_CHOICES: Choice[] = [
  { decision: "no", label: "Deny" },
  { decision: "once", label: "Allow once" },
  { decision: "always", label: "Always allow" },
];
const CONSEQUENTIAL_CHOICES = GRANT_CHOICES.filter(({ decision }) => decision !== "always");
const ACCESS_CHOICES: Choice[] = [
  { decision: "no", label: "Deny" },
  { decision: "once", label: "Allow" },
];
const PATCH_CHOICES: Choice[] = [
  { decision: "no", label: "Reject" },
  { decision: "once", label: "Apply" },
];

function choicesFor({ folder, pairing, forwarding, codeRun, patch }: Approval): Choice[] {
  if (patch) return PATCH_CHOICES;
  if (codeRun) {
    const lasting: Choice = { decision: "always", label: `Allow for ${hoursOf(codeRun)}` };
    return [...CONSEQUENTIAL_CHOICES, lasting];
  }
  if (folder || pairing) return ACCESS_CHOICES;
  return forwarding?.access === "consequential-write" ? CONSEQUENTIAL_CHOICES : GRANT_CHOICES;
}

/** Mousecat's own question. No key decides it, so none that was meant for another card can. */
export function ApprovalCard({ record }: { record: ApprovalRecord }) {
  const approval = record.value;
  const choices = useMemo(() => choicesFor(approval), [approval]);
  const offered = useDecisions(record, choices);

  return (
    <ApprovalFrame
      band="Mousecat needs your approval"
      createdAt={approval.createdAt}
      decisions={offered}
    >
      <h1 id="prompt">{wishOf(approval)}</h1>
      <Request approval={approval} />
    </ApprovalFrame>
  );
}

function Request({ approval }: { approval: Approval }) {
  const { host, folder, forwarding, pairing, codeRun, patch, request } = approval;
  if (codeRun) return <CodeRunRequest approval={approval} run={codeRun} />;
  if (patch) return <PatchRequest approval={approval} patch={patch} />;
  if (forwarding) return <ForwardingRequest approval={approval} forwarding={forwarding} />;
  if (pairing) return <PairingRequest host={host} pairing={pairing} />;
  return (
    <>
      <Facts
        facts={{
          Host: (
            <>
              {host} {!approval.verified && <Unverified />}
            </>
          ),
          Client: approval.client,
          Grant: approval.grant && <code>{approval.grant}</code>,
          Tool: <code>{approval.tool}</code>,
        }}
      />
      {folder ? (
        <FolderRequest folder={folder} request={request} />
      ) : (
        <GrantRequest request={request} />
      )}
    </>
  );
}

function GrantRequest({ request }: { request: string }) {
  return (
    <>
      <p class="eyebrow">The exact request</p>
      <pre class="verbatim">{request}</pre>
      <div class="approval-terms">
        <Facts
          facts={{
            Once: "Allows this request and no other.",
            Always: "Gives the host the grant, until you take it away in Settings.",
          }}
        />
      </div>
    </>
  );
}
