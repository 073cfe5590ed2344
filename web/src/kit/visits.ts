/** Each entry of the browser's history is a visit, and coming back to it finds it as it was. */

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { type Posture, resumePosture, takePosture } from "./posture";

const MOST_VISITS = 200;

/** In memory only, because a posture can tell of a sensitive question. */
interface Visit {
  posture?: Posture;
  states: Map<string, unknown>;
}

export interface Bookmark {
  href: string;
  visit: string;
}

interface EntryState {
  visit?: string;
  review?: Bookmark | null;
}

/** The card that the operator was last on, in whichever view. */
export const review = signal<Bookmark | null>(null);

const visits = new Map<string, Visit>();
let current: Bookmark = { href: "", visit: "" };
let stopResuming = () => false;
let cardsShown = 0;

/** A card calls this as it appears, and the result as it goes. */
export function countAsReview(): () => void {
  cardsShown += 1;
  return () => {
    cardsShown -= 1;
  };
}

/** Call while the view that is being left is still on screen. */
export function leaveVisit({ isReplaced = false } = {}): void {
  const visit = visits.get(current.visit);
  const wasStillResuming = stopResuming();
  if (!visit) return;
  if (!wasStillResuming) visit.posture = takePosture();
  if (cardsShown > 0) review.value = current;
  else if (isReplaced) visits.delete(current.visit);
}

/** Begins a visit, or resumes one. The result is the state for its entry of the history. */
export function enterVisit(href: string, earlier: EntryState | null): EntryState {
  const id = earlier?.visit ?? crypto.randomUUID();
  // Going back also goes back to the review that led there, whichever cards came after it.
  if (earlier?.review) review.value = earlier.review;
  const visit: Visit = visits.get(id) ?? { states: new Map() };
  visits.delete(id);
  visits.set(id, visit);
  for (const old of [...visits.keys()].slice(0, -MOST_VISITS)) {
    if (old !== review.peek()?.visit) visits.delete(old);
  }
  current = { href, visit: id };
  if (visit.posture) stopResuming = resumePosture(visit.posture);
  return { visit: id, review: review.peek() };
}

/** As `useState`, but the value belongs to the visit, and so outlives the component. */
export function useVisitState<Value>(name: string, initial: Value): [Value, (next: Value) => void] {
  const [, redraw] = useState({});
  const states = visits.get(current.visit)?.states;
  const set = (next: Value) => {
    visits.get(current.visit)?.states.set(name, next);
    redraw({});
  };
  return [states?.has(name) ? (states.get(name) as Value) : initial, set];
}

/** Whether the operator has come back to this visit, whose focus is then restored for them. */
export function isResumed(): boolean {
  return visits.get(current.visit)?.posture !== undefined;
}
