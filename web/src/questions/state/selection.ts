/** Which card is shown. The URL decides, and only the operator changes the URL. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { isLoaded } from "../../kit/live";
import { approvals, interactions, isPending, items } from "../../kit/records";
import { hrefOf, navigate, route } from "../../kit/router";
import type { Item } from "../../kit/wire";
import { draftOf, readinessOf, strandedOf } from "./drafts";
import { cardRoute, isInProject, projectHolds } from "./scope";
import { query } from "./search";
import { interruptedOf } from "./typing";
import { pendingApprovals, pendingCount, settledItems, wallItems } from "./wall";

/** The first segments of the routes that show cards. */
const WALL_PATHS = [undefined, "questions", "approvals", "answered"];

export const isOnAnswered = computed(() => route.value[0] === "answered");

/** An item's key or an approval's id. */
export const currentId = computed(() => {
  const { view, id, itemId } = cardRoute.value;
  if (!id) return null;
  if (view[0] === "approvals") return id;
  const isNamed = ({ interactionId, id: own, position }: Item) =>
    interactionId === id && (itemId === undefined ? position === 0 : own === itemId);
  return items.values().find((record) => isNamed(record.value))?.id ?? null;
});

/** The card that was shown last, for other views to offer first. */
export const lastShownId = signal<string | null>(null);

const approvalIds = computed(() =>
  isInProject.value ? [] : pendingApprovals.value.map(({ id }) => id),
);

/** What j and k step through. */
export const stops = computed(() => {
  if (isOnAnswered.value) return settledItems.value.map((item) => item.key);
  return [...approvalIds.value, ...wallItems.value.map(({ key }) => key)];
});

/** Inside a project, a link to some of its own work stays there. */
export function hrefOfItem(item: Item, view = "questions"): string {
  const { interactionId, id } = item;
  if (!isInProject.value) return hrefOf(view, interactionId, id);
  const interaction = interactions.peek(interactionId)?.value;
  const isOwn =
    interactionId === cardRoute.value.id || (interaction && projectHolds.value(interaction));
  return hrefOf(...(isOwn ? cardRoute.value.view : [view]), interactionId, id);
}

let movedOnTo: string | undefined;

/** Whether the page chose this card, and not the operator. */
export function wasMovedOnTo(id: string): boolean {
  return id === movedOnTo;
}

export function show(id: string | undefined, options?: { replace: boolean }): void {
  if (id === undefined) return;
  movedOnTo = undefined;
  const item = items.peek(id)?.value;
  const view = isOnAnswered.value && item && !isPending(item) ? "answered" : "questions";
  navigate(item ? hrefOfItem(item, view) : hrefOf("approvals", id), options);
}

export function step(direction: 1 | -1): void {
  const index = stops.value.indexOf(currentId.value ?? "");
  show(stops.value[index < 0 ? 0 : index + direction]);
}

/**
 * Call while an item is still on the wall. The result moves on from the place that it had:
 * to the next question that needs work, else to any other card, unless the operator has left.
 */
export function planToMoveOn(id: string, { onlyToUnprepared = false } = {}): () => void {
  const before = wallItems.value;
  return () => {
    if (currentId.value !== id) return;
    const after = before.slice(before.findIndex((item) => item.key === id) + 1);
    const othersListed = () =>
      [...after, ...wallItems.value]
        .flatMap((item) => items.peek(item.key)?.value ?? [])
        .filter((item) => item.key !== id && isPending(item));
    // A search that has nothing left has done its job.
    if (!onlyToUnprepared && othersListed().length === 0) query.value = "";
    const others = othersListed();
    const open = others.filter((item) => item.status === "open");
    const unprepared = open.find((item) => readinessOf(item) !== "ready");
    const anyOther = (open[0] ?? others[0])?.key ?? approvalIds.value[0];
    const next = unprepared?.key ?? (onlyToUnprepared ? undefined : anyOther);
    show(next);
    movedOnTo = next;
  };
}

/** Shows the first card when none is chosen, and whatever arrives on an empty wall. */
export function keepACardShown(): () => void {
  let wasEmpty = false;
  return effect(() => {
    // A route to another view arrives here before the wall has unmounted.
    if (!isLoaded.value || !WALL_PATHS.includes(route.value[0])) return;
    if (currentId.value) lastShownId.value = currentId.value;
    const hasArrived = wasEmpty && pendingCount.value > 0 && !isOnAnswered.value;
    wasEmpty = pendingCount.value === 0;
    const first = route.value[1] === undefined ? stops.value[0] : undefined;
    untracked(() => {
      if (hasArrived && !isWriting()) {
        query.value = "";
        show(stops.value[0], { replace: route.value[1] === undefined });
      } else {
        show(first, { replace: true });
      }
    });
  });
}

function isWriting(): boolean {
  const id = currentId.value;
  return (
    id !== null &&
    !approvals.peek(id) &&
    Boolean(draftOf(id) ?? strandedOf(id) ?? interruptedOf(id))
  );
}
