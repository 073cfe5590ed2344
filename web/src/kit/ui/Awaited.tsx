import { connection } from "../live";
import { Button } from "./Button";
import { Callout } from "./Callout";
import { Loading } from "./Placeholder";

interface AwaitedProps {
  reply: { problem?: string; retry: () => void };
}

/** What stands in for a reply that has not arrived. */
export function Awaited({ reply: { problem, retry } }: AwaitedProps) {
  if (connection.value === "lost") return <Callout>This loads once Mousecat is back.</Callout>;
  if (!problem) return <Loading />;
  return (
    <div class="stack">
      <Callout tone="problem">{problem}</Callout>
      <div class="button-row">
        <Button onPress={retry}>Try again</Button>
      </div>
    </div>
  );
}
