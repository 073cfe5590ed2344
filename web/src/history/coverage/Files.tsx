import "./coverage.css";
import { CircleAlert, CircleCheck, CircleDashed } from "lucide-preact";
import { Citation } from "../../kit/citations/Cited";
import { coverageHref } from "../../kit/citations/href";
import { projectName } from "../../kit/project-names";
import { Ago } from "../../kit/ui/Ago";
import { Awaited } from "../../kit/ui/Awaited";
import { ShellCommand } from "../../kit/ui/Copy";
import { Phrase } from "../../kit/ui/Phrase";
import { Segmented } from "../../kit/ui/Segmented";
import { useReply } from "../../kit/use-reply";
import { useVisitState } from "../../kit/visits";
import type { Coverage, CoveragePage } from "../../kit/wire";
import { coverageChanges } from "../changes";
import { Pager } from "../Pager";

const STATUSES = {
  indexed: { name: "Indexed", Icon: CircleCheck },
  missing: { name: "Missing", Icon: CircleDashed },
  unavailable: { name: "Unreadable", Icon: CircleAlert },
};

/** The declared files and how each stands, a page at a time. */
export function Files({ project }: { project?: string }) {
  const [status, setStatus] = useVisitState("status", "");
  // Where each page after the first begins, up to the one shown.
  const [trail, setTrail] = useVisitState<string[]>("pages", []);
  const after = trail.at(-1);
  const query = { ...(project && { project }), ...(status && { status }), ...(after && { after }) };
  const reply = useReply<CoveragePage>("/api/coverage", query, coverageChanges);
  if (!reply.value) return <Awaited reply={reply} />;

  const { counts, files, next } = reply.value;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  if (total === 0) return <NoFiles />;
  const options = Object.entries(STATUSES).map(
    ([value, { name }]) => [value, `${name} ${(counts[value] ?? 0).toLocaleString("en")}`] as const,
  );
  const turnTo = (pages: string[]) => {
    setTrail(pages);
    document.querySelector(".coverage")?.scrollIntoView();
  };

  return (
    <div class="coverage">
      <Segmented
        label="Status"
        options={[["", `All ${total.toLocaleString("en")}`], ...options]}
        chosen={status}
        onChoose={(chosen) => {
          setStatus(chosen);
          setTrail([]);
        }}
      />
      {files.length === 0 ? (
        <p class="muted">There are none.</p>
      ) : (
        <ul aria-label="Files" aria-busy={!reply.isCurrent}>
          {files.map((file) => (
            <File key={`${file.surfaceId}:${file.path}`} file={file} />
          ))}
        </ul>
      )}
      {(next || after) && (
        <Pager
          onPrevious={after ? () => turnTo(trail.slice(0, -1)) : null}
          onNext={next && reply.isCurrent ? () => turnTo([...trail, next]) : null}
        />
      )}
    </div>
  );
}

function File({
  file: { surfaceId, path, project, status, reason, checkedAt },
}: {
  file: Coverage;
}) {
  const { name, Icon } = STATUSES[status];
  const why = reason ?? (status === "missing" && "It is declared, but there is no such file.");
  return (
    <li class={`coverage-file ${status}`}>
      <span class="coverage-status">
        <Icon /> {name}
      </span>
      <span class="coverage-path">
        {status === "indexed" ? (
          <Citation to={`source:${surfaceId}:${path}`}>{path}</Citation>
        ) : (
          path
        )}
      </span>
      <a class="coverage-project truncated" href={coverageHref(project)}>
        {projectName(project)}
      </a>
      <span class="coverage-time">
        checked <Ago time={checkedAt} />
      </span>
      {why && (
        <span class="coverage-reason">
          <Phrase text={why} />
        </span>
      )}
    </li>
  );
}

function NoFiles() {
  return (
    <div class="coverage">
      <p>No file is declared yet. To index a project's documents, run this in its folder:</p>
      <ShellCommand label="Copy the command" command="mousecatd project add ." />
    </div>
  );
}
