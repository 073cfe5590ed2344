import type { ComponentChildren } from "preact";
import { connection } from "../kit/live";
import { Awaited } from "../kit/ui/Awaited";
import { Callout } from "../kit/ui/Callout";
import type { Reply } from "../kit/use-reply";

interface LatestProps<Value> {
  reply: Reply<Value>;
  children: (value: Value) => ComponentChildren;
}

/** A reply, or what stands in for it. One that can no longer be refreshed says so. */
export function Latest<Value>({ reply, children }: LatestProps<Value>) {
  if (!reply.value) return <Awaited reply={reply} />;
  const isLost = connection.value === "lost";
  return (
    <div class="stack">
      {isLost && <div class="muted">This is how things stood when the connection was lost.</div>}
      {!isLost && reply.problem && (
        <Callout tone="problem">This may be out of date. {reply.problem}</Callout>
      )}
      {children(reply.value)}
    </div>
  );
}
