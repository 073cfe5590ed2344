import "./projects.css";
import { FolderX } from "lucide-preact";
import { hrefOf, route } from "../kit/router";
import { Awaited } from "../kit/ui/Awaited";
import { Loading, Placeholder } from "../kit/ui/Placeholder";
import { AllProjects } from "./AllProjects";
import { Frame } from "./Frame";
import { ProjectPage } from "./ProjectPage";
import { useTree } from "./use-tree";
import { WorkItem } from "./WorkItem";

export function ProjectsView() {
  const { reply, tree, isComplete } = useTree();
  if (!tree) {
    return (
      <div class="project-page">
        <Awaited reply={reply} />
      </div>
    );
  }

  const [, kind, id, interactionId] = route.value;
  const node = tree.find(kind, id);
  if (interactionId) return <WorkItem tree={tree} node={node} interactionId={interactionId} />;
  return (
    <Frame tree={tree} current={node}>
      {node && <ProjectPage tree={tree} node={node} />}
      {!node && kind && (isComplete ? <NoSuchProject /> : <Loading />)}
      {!kind && <AllProjects tree={tree} />}
    </Frame>
  );
}

function NoSuchProject() {
  return (
    <Placeholder icon={FolderX} title="There is no such project">
      <p>It may have been removed, or have become part of another. Its questions are not lost.</p>
      <a href={hrefOf("projects")}>All projects</a>
    </Placeholder>
  );
}
