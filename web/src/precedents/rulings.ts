/** The daemon's routes for rulings. A ruling is named by the key of its item. */

import { get, post } from "../kit/api";
import type { ItemPrecedent, RulingsExport, Successors } from "../kit/wire";

export function precedentFor(key: string): Promise<ItemPrecedent> {
  return get("/api/precedent", { key });
}

export function successorsOf(key: string, query: string): Promise<Successors> {
  return get("/api/rulings/successors", { key, query });
}

/** With no `by`, nothing takes its place. */
export function supersede(key: string, by: string | null): Promise<unknown> {
  return post("/api/rulings/supersede", { key, by });
}

export function restore(key: string): Promise<unknown> {
  return post("/api/rulings/restore", { key });
}

export function exportRulings(project: string): Promise<RulingsExport> {
  return post("/api/rulings/export", { project });
}
