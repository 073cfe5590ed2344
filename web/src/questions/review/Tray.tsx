import "./review.css";
import { computed, signal } from "@preact/signals";
import { type Command, useCommands } from "../../kit/commands";
import { items } from "../../kit/records";
import { CommandButton } from "../../kit/ui/Button";
import { nameOf } from "../atlas/Rows";
import { Delivery } from "../card/Delivery";
import { drafted } from "../state/drafts";
import { currentId, hrefOfItem } from "../state/selection";
import { lastSettled } from "../state/sending";
import { pendingCount } from "../state/wall";
import { ReviewDrawer } from "./ReviewDrawer";

const isReviewing = signal(false);

const tally = computed(() => {
  const { ready, incomplete } = drafted.value;
  return [
    ready.length && `${ready.length} ready`,
    incomplete.length && `${incomplete.length} incomplete`,
  ]
    .filter(Boolean)
    .join(", ");
});

const review: Command = {
  label: "Review drafts",
  group: "Wall",
  keys: ["r"],
  available: () => tally.value !== "",
  run: () => {
    isReviewing.value = true;
  },
};
const COMMANDS = [review];

/** The foot of the wall: the answer that left last, and the drafts that have not. */
export function Tray() {
  useCommands(COMMANDS);
  const close = () => {
    isReviewing.value = false;
  };
  if (pendingCount.value === 0 && !lastSettled.value && !isReviewing.value) return null;
  return (
    <div class="tray">
      <LastSettled />
      <span class="tray-tally">{tally.value || "No drafts"}</span>
      <CommandButton command={review}>Review</CommandButton>
      {isReviewing.value && <ReviewDrawer onClose={close} />}
    </div>
  );
}

function LastSettled() {
  const key = lastSettled.value;
  const record = key !== null && key !== currentId.value && items.get(key);
  return (
    <p class="tray-last" role="status" aria-label="Last answer">
      {record && (
        <>
          <Delivery record={record} />
          <a class="truncated" href={hrefOfItem(record.value)}>
            {nameOf(record.value)}
          </a>
        </>
      )}
    </p>
  );
}
