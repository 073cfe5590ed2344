import { Check, CheckCheck } from "lucide-preact";
import type { ItemRecord } from "../../kit/wire";
import { isCollected } from "../state/sending";

/** How far an answer or hold has come: to Mousecat's keeping, or all the way to its host. */
export function Delivery({ record }: { record: ItemRecord }) {
  return isCollected(record) ? (
    <span class="badge good" title="The agent has received it.">
      <CheckCheck /> collected
    </span>
  ) : (
    <span class="badge" title="Mousecat has it. The agent has not fetched it yet.">
      <Check /> saved
    </span>
  );
}
