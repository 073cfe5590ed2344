import { ShieldAlert } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { hrefOf } from "../../kit/router";
import type { Approval } from "../../kit/wire";
import { currentProps } from "../atlas/Rows";
import { currentId } from "../state/selection";
import { pendingApprovals } from "../state/wall";
import { lineOf } from "./wording";

export function ApprovalRows() {
  if (pendingApprovals.value.length === 0) return null;
  return (
    <div class="atlas-approvals">
      <h2>
        <ShieldAlert /> Waiting for your approval
      </h2>
      {pendingApprovals.value.map(({ id, value }) => (
        <Row key={id} approval={value} />
      ))}
    </div>
  );
}

function Row({ approval }: { approval: Approval }) {
  const { id } = approval;
  const line = useMemo(() => lineOf(approval), [approval]);
  return (
    <a class="row" href={hrefOf("approvals", id)} {...currentProps(id === currentId.value)}>
      <span class="row-text">{line}</span>
    </a>
  );
}
