import { counted } from "../kit/text";
import type { Node } from "../kit/wire";
import { hrefOfNode, ICONS, type Tree } from "./nodes";

export function Tiles({ tree, nodes }: { tree: Tree; nodes: Node[] }) {
  return (
    <ul class="project-tiles">
      {nodes.map((node) => (
        <li key={hrefOfNode(node)}>
          <Tile tree={tree} node={node} />
        </li>
      ))}
    </ul>
  );
}

function Tile({ tree, node }: { tree: Tree; node: Node }) {
  const Icon = ICONS[node.kind];
  const waiting = waitingIn(tree, node);
  const about = aboutOf(tree, node);
  return (
    <a class="project-tile" href={hrefOfNode(node)} data-stop>
      <strong class="truncated">
        <Icon /> {node.label}
      </strong>
      <span class="muted truncated" title={about}>
        {about}
      </span>
      <span class="project-meta">
        <span class={waiting ? "project-count" : undefined}>{waiting || "Nothing waiting"}</span>
        {tree.pendingIn(node).some((ask) => ask.isWaiting) && <span class="waiting">waiting</span>}
        {!node.readable && <span class="badge accent">Not allowed yet</span>}
      </span>
    </a>
  );
}

function waitingIn(tree: Tree, node: Node): string {
  const [questions, approvals] = [tree.openCount(node), tree.approvalsIn(node).length];
  return [
    questions > 0 && counted(questions, "open question"),
    approvals > 0 && counted(approvals, "approval"),
  ]
    .filter(Boolean)
    .join(", ");
}

function aboutOf(tree: Tree, node: Node): string {
  if (node.kind === "unassigned") return "Questions that name no project";
  if (node.kind !== "group") return node.root ?? "Known only by its name";
  const labels = tree.membersOf(node).map(({ label }) => label);
  return labels.join(", ") || "Its members have been removed";
}
