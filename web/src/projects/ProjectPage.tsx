import { ChevronRight, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { coverageHref, searchHref } from "../kit/citations/href";
import { useCommand } from "../kit/commands";
import { projectKey } from "../kit/project-names";
import { hrefOf, navigate } from "../kit/router";
import { Button, CommandIcon } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import type { Node } from "../kit/wire";
import { ExportRulings } from "../precedents/ExportRulings";
import { adding } from "./AddDialog";
import { Verification } from "./checks/Verification";
import { EarlierWork } from "./EarlierWork";
import { Files } from "./files/Files";
import { hrefOfNode, type Tree } from "./nodes";
import { Outcomes } from "./Outcomes";
import { PendingWork } from "./PendingWork";
import { RemoveDialog } from "./RemoveDialog";
import { Section } from "./Section";
import { Tiles } from "./Tiles";
import { useUpCommand } from "./up";
import { Workbenches } from "./workbench/Workbenches";

interface PageProps {
  tree: Tree;
  node: Node;
}

export function ProjectPage({ tree, node }: PageProps) {
  return (
    <div class="project-page">
      <Head tree={tree} node={node} />
      {node.kind === "seen" && <NotAdded node={node} />}
      <PendingWork tree={tree} node={node} />
      {node.kind === "group" && (
        <Section title="Subprojects">
          <Tiles tree={tree} nodes={tree.membersOf(node)} />
          {node.missing.length > 0 && (
            <p class="muted">No longer registered: {node.missing.join(", ")}</p>
          )}
        </Section>
      )}
      {node.surfaces.map((id) => (
        <Files key={id} surfaceId={id} isNamed={node.kind === "group" || id !== node.id} />
      ))}
      {node.refs.length > 0 && <Workbenches refs={node.refs} />}
      {node.surfaces.length > 0 && <Verification surfaceIds={node.surfaces} />}
      {node.refs.length > 0 && <Outcomes refs={node.refs} />}
      <EarlierWork node={node} />
    </div>
  );
}

function Head({ tree, node }: PageProps) {
  const ancestors = tree.ancestorsOf(node);
  const parent = ancestors.at(-1);
  useUpCommand(parent ? hrefOfNode(parent) : hrefOf("projects"));
  const [project] = node.kind === "group" ? [] : node.refs;
  useCommand({
    label: "Search this project's history",
    group: "Projects",
    keys: ["/"],
    available: () => project !== undefined,
    run: () => project && navigate(searchHref({ project })),
  });
  const board = project && hrefOf("bulletin", projectKey(project));
  useCommand({
    label: "Open this project's board",
    group: "Projects",
    keys: ["b"],
    available: () => board !== undefined,
    run: () => board && navigate(board),
  });
  const isRegistered = node.kind === "group" || node.kind === "surface";

  return (
    <header class="project-head">
      <nav class="project-trail" aria-label="Groups above">
        <a href={hrefOf("projects")}>Projects</a>
        {ancestors.map((group) => (
          <span key={group.id}>
            <ChevronRight /> <a href={hrefOfNode(group)}>{group.label}</a>
          </span>
        ))}
      </nav>
      <div class="project-title">
        <div>
          <h1>{node.label}</h1>
          {node.root && <p class="project-path">{node.root}</p>}
        </div>
        <div class="button-row">
          {project && (
            <a class="button quiet" href={searchHref({ project })}>
              Search
            </a>
          )}
          {board && (
            <a class="button quiet" href={board}>
              Board
            </a>
          )}
          {project && isRegistered && (
            <a class="button quiet" href={coverageHref(project)}>
              Coverage
            </a>
          )}
          {project && <ExportRulings project={project} />}
          {isRegistered && <Remove node={node} />}
        </div>
      </div>
    </header>
  );
}

function Remove({ node }: { node: Node }) {
  const [isAsking, setAsking] = useState(false);
  const command = useCommand({
    label: node.kind === "group" ? "Remove this group" : "Remove this project",
    group: "Projects",
    run: () => setAsking(true),
  });
  return (
    <>
      <CommandIcon command={command} icon={Trash2} />
      {isAsking && <RemoveDialog node={node} onClose={() => setAsking(false)} />}
    </>
  );
}

function NotAdded({ node }: { node: Node }) {
  const propose = () => {
    adding.value = { root: node.root ?? "", projectRef: `project:${node.label}` };
  };
  return (
    <Callout>
      <div class="project-offer">
        <p>This project is known only by its name. None of its files is read.</p>
        <Button onPress={propose}>Add its folder</Button>
      </div>
    </Callout>
  );
}
