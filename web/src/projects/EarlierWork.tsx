import { useState } from "preact/hooks";
import { counted } from "../kit/text";
import { Ago } from "../kit/ui/Ago";
import { Awaited } from "../kit/ui/Awaited";
import { Button } from "../kit/ui/Button";
import { useReply } from "../kit/use-reply";
import type { Node, Thread, ThreadPage } from "../kit/wire";
import { threadChanges } from "./changes";
import { hrefOfNode } from "./nodes";
import { RowTitle } from "./RowTitle";
import { Section } from "./Section";

const STATUS_NAMES = { open: "Open", answered: "Answered", held: "Held", withdrawn: "Withdrawn" };

/** A page at a time, so that work which settles meanwhile cannot slip between two pages. */
export function EarlierWork({ node }: { node: Node }) {
  const [trail, setTrail] = useState<string[]>([]);
  const query = { kind: node.kind, id: node.id, page: trail.at(-1) ?? "" };
  const reply = useReply<ThreadPage>("/api/projects/threads", query, threadChanges);
  if (!reply.value) return reply.problem ? <Awaited reply={reply} /> : null;
  const { archived, next } = reply.value;
  if (archived.length === 0 && trail.length === 0) return null;

  const older = () => next && reply.isCurrent && setTrail([...trail, next]);
  return (
    <Section title="Earlier work">
      <ul class="project-rows">
        {archived.map((thread) => (
          <EarlierRow key={thread.interactionId} node={node} thread={thread} />
        ))}
      </ul>
      {(next || trail.length > 0) && (
        <div class="button-row">
          <Button disabled={trail.length === 0} onPress={() => setTrail(trail.slice(0, -1))}>
            Newer
          </Button>
          <Button disabled={!next} onPress={older}>
            Older
          </Button>
        </div>
      )}
    </Section>
  );
}

function EarlierRow({ node, thread }: { node: Node; thread: Thread }) {
  const { interactionId, title, status, agent, itemCount, updatedAt } = thread;
  return (
    <li>
      <a class="project-row" href={hrefOfNode(node, interactionId)} data-stop>
        <RowTitle text={title} />
        <span class="project-meta">
          <span>{STATUS_NAMES[status]}</span>
          <span class="truncated">{agent}</span>
          {itemCount > 1 && <span>{counted(itemCount, "question")}</span>}
          <Ago time={updatedAt} />
        </span>
      </a>
    </li>
  );
}
