/** A text field that has the focus stays, whatever becomes of its item. */

import { signal } from "@preact/signals";
import { items } from "../../kit/records";
import type { Item } from "../../kit/wire";
import { stageOf } from "./edits";

/** The item in whose card the operator is typing, as it was when they began. */
export const typingIn = signal<Item | null>(null);

/** That item, if it has since been withdrawn or settled elsewhere. */
export function interruptedOf(key: string): Item | null {
  const began = typingIn.value;
  const latest = began?.key === key ? items.get(key)?.value : undefined;
  return began && latest && stageOf(latest) !== stageOf(began) ? began : null;
}
