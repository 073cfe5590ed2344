import { coverageHref } from "../../kit/citations/href";
import { projectName } from "../../kit/project-names";
import { Pane } from "../../kit/ui/Pane";
import { Files } from "./Files";

export function CoverageView({ project }: { project?: string }) {
  return (
    <Pane class="history-pane">
      <div class="history-column">
        <h1>Coverage{project && ` of ${projectName(project)}`}</h1>
        <p class="muted">
          The history holds every question, what agents have recorded, and the files that projects
          declare. No other file is read.{" "}
          {project && <a href={coverageHref()}>Show every project</a>}
        </p>
        <Files project={project} />
      </div>
    </Pane>
  );
}
