import "./projects.css";
import { FolderX } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { hrefOf, route } from "../kit/router";
import { Awaited } from "../kit/ui/Awaited";
import { Placeholder } from "../kit/ui/Placeholder";
import { useReply } from "../kit/use-reply";
import type { Overview } from "../kit/wire";
import { AllProjects } from "./AllProjects";
import { treeChanges } from "./changes";
import { Frame } from "./Frame";
import { Tree } from "./nodes";
import { ProjectPage } from "./ProjectPage";
import { WorkItem } from "./WorkItem";

export function ProjectsView() {
  const reply = useReply<Overview>("/api/projects", {}, treeChanges);
  const tree = useMemo(() => reply.value && new Tree(reply.value.nodes), [reply.value]);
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
      {!node && (kind ? <NoSuchProject /> : <AllProjects tree={tree} />)}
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
