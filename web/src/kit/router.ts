/** A route is the segments of the URL's fragment: `#/questions/q-1/store`. */

import { signal } from "@preact/signals";

export const route = signal<string[]>([]);

export function hrefOf(...segments: string[]): string {
  return `#/${segments.map(encodeURIComponent).join("/")}`;
}

function parse(href: string): string[] {
  try {
    return href.slice(2).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function navigate(href: string, { replace = false } = {}): void {
  if (href === location.hash) return;
  // The address goes first: an effect of the new route may redirect again.
  try {
    history[replace ? "replaceState" : "pushState"](null, "", href);
  } finally {
    // Safari throws once a held key has made too many entries.
    route.value = parse(href);
  }
}

export function followHistory(): void {
  const read = () => {
    route.value = parse(location.hash);
  };
  read();
  addEventListener("popstate", read);
}
