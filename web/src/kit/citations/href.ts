import { hrefOf } from "../router";

export function recordHref(ref: string, revision?: string): string {
  return hrefOf("history", "record", ref, ...(revision ? [revision] : []));
}

export function searchHref(filters: Record<string, string>): string {
  return hrefOf("history", "search", String(new URLSearchParams(filters)));
}

export function coverageHref(project?: string): string {
  return hrefOf("history", "coverage", ...(project ? [project] : []));
}
