import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Item } from "../../kit/wire";
import { whatIsMissing } from "../state/answer";
import { draftOf } from "../state/drafts";
import { wasMovedOnTo } from "../state/selection";
import { useArmed } from "./use-armed";

/**
 * False while a send may have been meant for the card before, and would answer this one: with a
 * draft that the page moved on to, or untouched, as a ranking or an optional question can be.
 */
export function useIsDeliberate({ key, question }: Item): ReadonlySignal<boolean> {
  const isArmed = useArmed();
  const [found] = useState(() => draftOf(key));
  const [isAtRisk] = useState(
    () => whatIsMissing(question, found) === null && (found === null || wasMovedOnTo(key)),
  );
  return useComputed(() => !isAtRisk || isArmed.value || draftOf(key) !== found);
}
