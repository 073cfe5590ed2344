/** The lists on the page. None of them depends on a draft, so typing leaves them alone. */

import { computed } from "@preact/signals";
import { waiting } from "../../kit/live";
import { approvals, interactions, isPending, items } from "../../kit/records";
import { remembered } from "../../kit/storage";
import type { Item } from "../../kit/wire";
import { type Ask, arrange, itemsOf, type Sort } from "./arrange";
import { cardRoute, isInProject, projectHolds } from "./scope";
import { matching } from "./search";

export const sort = remembered<Sort>("sort", "waiting");

const allItems = computed(() => items.values().map((record) => record.value));

export const pendingItems = computed(() => allItems.value.filter(isPending));

export const pendingApprovals = computed(() =>
  approvals
    .values()
    .filter((record) => record.value.status === "pending")
    .sort((one, other) => one.value.createdAt.localeCompare(other.value.createdAt)),
);

export const pendingCount = computed(
  () => pendingItems.value.length + pendingApprovals.value.length,
);

const openWorkId = computed(() => cardRoute.value.id);

/** A project lists its pending items, and every item of the work that is open. */
const listedItems = computed(() => {
  if (!isInProject.value) return matching(pendingItems.value);
  return allItems.value.filter((item) => {
    if (item.interactionId === openWorkId.value) return true;
    const interaction = interactions.peek(item.interactionId)?.value;
    return isPending(item) && interaction !== undefined && projectHolds.value(interaction);
  });
});

export const sections = computed(() => arrange(asksOf(listedItems.value), sort.value));

export function asksOf(listed: Item[]): Ask[] {
  const byInteraction = Map.groupBy(listed, (item) => item.interactionId);
  return [...byInteraction].flatMap(([id, members]): Ask[] => {
    const record = interactions.peek(id);
    if (!record) return [];
    members.sort((one, other) => one.position - other.position);
    const { value: interaction, sequence } = record;
    return [{ interaction, sequence, items: members, isWaiting: waiting.value.has(id) }];
  });
}

/** The pending items that match the search, in the atlas's order. */
export const wallItems = computed(() => itemsOf(sections.value.flatMap(({ groups }) => groups)));

/** The settled items that match the search, newest first. */
export const settledItems = computed(() =>
  matching(allItems.value.filter((item) => !isPending(item))).sort(
    (one, other) =>
      Date.parse(other.updatedAt) - Date.parse(one.updatedAt) || one.position - other.position,
  ),
);
