/** localStorage as JSON. A browser may refuse or lose it, so nothing here ever throws. */

import { type Signal, signal } from "@preact/signals";

const PREFIX = "mousecat.";

export function readStored<T>(name: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the entry. */
export function writeStored(name: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The value still lives in this tab's memory.
  }
}

export function storedNames(prefix: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + prefix))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A signal that this browser remembers and all of its tabs share. */
export function remembered<T>(name: string, fallback: T): Signal<T> {
  const state = signal(readStored<T>(name) ?? fallback);
  state.subscribe((value) => writeStored(name, value === fallback ? null : value));
  addEventListener("storage", (event) => {
    if (event.key === null || event.key === PREFIX + name) {
      state.value = readStored<T>(name) ?? fallback;
    }
  });
  return state;
}
