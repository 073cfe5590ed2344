import { FolderPlus } from "lucide-preact";
import { CommandButton } from "../kit/ui/Button";
import { ShellCommand } from "../kit/ui/Copy";
import { Placeholder } from "../kit/ui/Placeholder";
import { addProject } from "./AddDialog";
import { hrefOfNode, type Tree } from "./nodes";
import { Section } from "./Section";
import { Tiles } from "./Tiles";
import { StrayWorkbenches } from "./workbench/Workbenches";

const INVITATION =
  "Add a folder to have its documents beside its questions, and searchable with its rulings.";

export function AllProjects({ tree }: { tree: Tree }) {
  const { others } = tree;
  const [lone] = tree.nodes.length === 1 ? tree.nodes : [];
  if (lone && tree.openCount(lone) + tree.approvalsIn(lone).length === 0) {
    return (
      <Placeholder icon={FolderPlus} title="No projects yet">
        <p>{INVITATION}</p>
        <div class="button-row">
          <CommandButton command={addProject} tone="primary" />
        </div>
        <p class="eyebrow">Or run this in its folder</p>
        <ShellCommand command="mousecatd project add ." label="Copy the command" />
        {others.length > 0 && <a href={hrefOfNode(lone)}>Questions that name no project</a>}
        <StrayWorkbenches tree={tree} />
      </Placeholder>
    );
  }
  return (
    <div class="project-page">
      <header class="project-title">
        <h1>Projects</h1>
        <CommandButton command={addProject} />
      </header>
      {tree.tops.length > 0 ? (
        <Tiles tree={tree} nodes={tree.tops} />
      ) : (
        <p class="muted">{INVITATION}</p>
      )}
      {others.length > 0 && (
        <Section title="Other work">
          <Tiles tree={tree} nodes={others} />
        </Section>
      )}
      <StrayWorkbenches tree={tree} />
    </div>
  );
}
