import { connection } from "../kit/live";
import { Button } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import { Loading } from "../kit/ui/Placeholder";
import type { Reply } from "./use-reply";

/** What stands in for a reply that has not arrived. */
export function Awaited({ reply: { problem, retry } }: { reply: Reply<unknown> }) {
  if (!problem) return <Loading />;
  if (connection.value === "lost") return <Callout>This loads once Mousecat is back.</Callout>;
  return (
    <div class="history-stack">
      <Callout tone="problem">{problem}</Callout>
      <div class="button-row">
        <Button onPress={retry}>Try again</Button>
      </div>
    </div>
  );
}
