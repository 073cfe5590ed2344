import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type Command, useCommands } from "../kit/commands";
import { hrefOf, route } from "../kit/router";
import { CommandIcon } from "../kit/ui/Button";
import { Pane } from "../kit/ui/Pane";
import type { Node } from "../kit/wire";
import { AddDialog, adding, addProject } from "./AddDialog";
import { hrefOfNode, ICONS, type Tree } from "./nodes";

// A group may be a member of many, so a deeper list could double with each level.
const LISTED_DEPTH = 3;

/** From wherever the focus is in the page, also on a link or button that is not a stop. */
function moveFocus(direction: 1 | -1): void {
  const stops = [
    ...document.querySelectorAll<HTMLElement>(".project-pane :is([data-stop], :focus)"),
  ];
  const index = stops.indexOf(document.activeElement as HTMLElement);
  stops[index < 0 ? 0 : index + direction]?.focus();
}

const next: Command = {
  label: "Next entry",
  group: "Projects",
  keys: ["j"],
  repeats: true,
  run: () => moveFocus(1),
};
const previous: Command = {
  ...next,
  label: "Previous entry",
  keys: ["k"],
  run: () => moveFocus(-1),
};
const COMMANDS = [next, previous, addProject];

interface FrameProps {
  tree: Tree;
  current?: Node;
  children: ComponentChildren;
}

/** The list of projects, and a page beside it. */
export function Frame({ tree, current, children }: FrameProps) {
  useCommands(COMMANDS);
  const others = current?.kind === "unassigned" ? tree.ofKind("seen", "unassigned") : tree.others;
  const isEmpty = tree.nodes.length === 1 && !current;
  return (
    <div class="projects">
      {!isEmpty && (
        <nav class="atlas project-list" aria-label="Projects">
          <div class="atlas-head">
            <a class="eyebrow" href={hrefOf("projects")}>
              All projects
            </a>
            <CommandIcon command={addProject} icon={Plus} />
          </div>
          <Branches tree={tree} nodes={tree.tops} current={current} depth={1} />
          {others.length > 0 && <h2 class="eyebrow">Other work</h2>}
          <Branches tree={tree} nodes={others} current={current} depth={1} />
        </nav>
      )}
      <Pane key={route.value.join("\n")} class="project-pane">
        {children}
      </Pane>
      {adding.value && <AddDialog proposal={adding.value} />}
    </div>
  );
}

interface BranchesProps {
  tree: Tree;
  nodes: Node[];
  current?: Node;
  depth: number;
}

function Branches({ tree, nodes, current, depth }: BranchesProps) {
  if (nodes.length === 0 || depth > LISTED_DEPTH) return null;
  return (
    <ul>
      {nodes.map((node) => {
        const Icon = ICONS[node.kind];
        const count = tree.openCount(node) + tree.approvalsIn(node).length;
        const href = hrefOfNode(node);
        return (
          <li key={href}>
            <a class="row" href={href} aria-current={node === current ? "page" : undefined}>
              <Icon />
              <span class="truncated">{node.label}</span>
              {count > 0 && <span class="atlas-count">{count.toLocaleString("en")}</span>}
            </a>
            <Branches
              tree={tree}
              nodes={tree.membersOf(node)}
              current={current}
              depth={depth + 1}
            />
          </li>
        );
      })}
    </ul>
  );
}
