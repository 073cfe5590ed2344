import { ShieldAlert } from "lucide-preact";
import { useCallback, useMemo } from "preact/hooks";
import { hrefOf } from "../kit/router";
import { counted, shortened } from "../kit/text";
import { Ago } from "../kit/ui/Ago";
import { Gradual } from "../kit/ui/Gradual";
import type { Approval, Node } from "../kit/wire";
import { lineOf } from "../questions/approvals/wording";
import { nameOf, StateDot } from "../questions/atlas/Rows";
import { agentText, originText, Unverified } from "../questions/card/Origin";
import { type Ask, arrange } from "../questions/state/arrange";
import { sort } from "../questions/state/wall";
import { hrefOfNode, type Tree } from "./nodes";
import { Section } from "./Section";

export function PendingWork({ tree, node }: { tree: Tree; node: Node }) {
  const asks = tree.pendingIn(node);
  const approvals = tree.approvalsIn(node);
  const order = sort.value;
  const ordered = useMemo(
    () => arrange(asks, order).flatMap(({ groups }) => groups.flatMap((group) => group.asks)),
    [asks, order],
  );
  const render = useCallback(
    (ask: Ask) => <PendingRow key={ask.interaction.id} node={node} ask={ask} />,
    [node],
  );
  return (
    <Section title="Pending work">
      {ordered.length + approvals.length === 0 ? (
        <p class="muted">Nothing is waiting for you here.</p>
      ) : (
        <ul class="project-rows">
          {approvals.map((approval) => (
            <ApprovalRow key={approval.id} approval={approval} />
          ))}
          <Gradual entries={ordered} render={render} />
        </ul>
      )}
    </Section>
  );
}

function ApprovalRow({ approval }: { approval: Approval }) {
  const line = useMemo(() => lineOf(approval), [approval]);
  return (
    <li>
      <a class="project-row for-approval" href={hrefOf("approvals", approval.id)} data-stop>
        <span class="project-row-title">
          <ShieldAlert /> <span>{line}</span>
        </span>
        <span class="project-meta">
          <span>Needs your approval</span>
          <Ago time={approval.createdAt} />
        </span>
      </a>
    </li>
  );
}

function PendingRow({ node, ask }: { node: Node; ask: Ask }) {
  const { interaction, items, isWaiting } = ask;
  const [first] = items;
  if (!first) return null;
  const { interactionId, title, itemCount, agent, createdAt } = interaction;
  return (
    <li>
      <a class="project-row" href={hrefOfNode(node, interactionId, first.id)} data-stop>
        <span class="project-row-title">
          <StateDot itemKey={first.key} />
          <span>{title ? shortened(title, 140) : nameOf(first)}</span>
        </span>
        <span class="project-meta">
          <span class="truncated">
            {node.kind === "group" ? originText(interaction) : agentText(interaction)}
          </span>
          {!agent.verified && <Unverified />}
          {itemCount > 1 && (
            <span>{`${items.length} of ${counted(itemCount, "question")} open`}</span>
          )}
          {isWaiting && <span class="waiting">waiting</span>}
          <Ago time={createdAt} />
        </span>
      </a>
    </li>
  );
}
