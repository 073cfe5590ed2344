/** A project shows the wall's own cards, under its own routes and for its own work alone. */

import { computed, signal } from "@preact/signals";
import { route } from "../../kit/router";
import type { Interaction } from "../../kit/wire";

// `projects`, then the project's kind and id.
const PROJECT_SEGMENTS = 3;

/** A route to a card: the segments of its view, then what it names. */
export const cardRoute = computed(() => {
  const length = route.value[0] === "projects" ? PROJECT_SEGMENTS : 1;
  const [id, itemId] = route.value.slice(length);
  return { view: route.value.slice(0, length), id, itemId };
});

export const isInProject = computed(
  () => route.value[0] === "projects" && cardRoute.value.id !== undefined,
);

/** Set by the project on screen. */
export const projectHolds = signal<(interaction: Interaction) => boolean>(() => false);
