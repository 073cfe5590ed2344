import { connection } from "../kit/live";
import { Button } from "../kit/ui/Button";
import { Callout } from "../kit/ui/Callout";
import { Loading } from "../kit/ui/Placeholder";
import type { Fetched } from "./fetched";

/** What stands in for a section that has not arrived. */
export function Unfetched({ fetched }: { fetched: Fetched<unknown> }) {
  if (connection.value === "lost") return <Callout>This loads once Mousecat is back.</Callout>;
  if (!fetched.problem.value) return <Loading />;
  return (
    <div class="preferences">
      <Callout tone="problem">{fetched.problem.value}</Callout>
      <div class="button-row">
        <Button onPress={fetched.refresh}>Try again</Button>
      </div>
    </div>
  );
}
