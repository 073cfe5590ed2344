/** A search lives in the URL, so that it can be reloaded, shared and returned to. */

import { computed, signal } from "@preact/signals";
import { searchHref } from "../../kit/citations/href";
import { route } from "../../kit/router";

export const PAGE_SIZE = 40;
const NARROWING = ["project", "kind", "standing", "from", "to"] as const;
const NAMES = ["query", ...NARROWING, "offset"] as const;

export type Filters = Partial<Record<(typeof NAMES)[number], string>>;

export const filters = computed((): Filters => {
  const [, part, encoded] = route.value;
  const given = new URLSearchParams(part === "search" ? encoded : "");
  return withoutEmpty(Object.fromEntries(given));
});

export const lastSearchHref = signal(searchHref({}));

function withoutEmpty(given: Filters): Filters {
  return Object.fromEntries(NAMES.flatMap((name) => (given[name] ? [[name, given[name]]] : [])));
}

/** The present search with some changes. It starts at the first page, unless they say otherwise. */
export function hrefWith(changes: Filters): string {
  return searchHref(withoutEmpty({ ...filters.value, offset: "", ...changes }));
}

export function hrefOfPage(offset: number): string {
  return hrefWith({ offset: offset > 0 ? String(offset) : "" });
}

export function hrefUnfiltered(): string {
  return searchHref(withoutEmpty({ query: filters.value.query }));
}

export function narrowingCount(): number {
  return NARROWING.filter((name) => filters.value[name]).length;
}

export function daysOf(month: string): Filters {
  const [year = 0, number = 0] = month.split("-").map(Number);
  const lastDay = new Date(Date.UTC(year, number, 0)).getUTCDate();
  return { from: `${month}-01`, to: `${month}-${lastDay}` };
}
