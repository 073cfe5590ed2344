/** The draft of an item: this tab's edit if it has one, else what the daemon holds. */

import { computed, useComputed } from "@preact/signals";
import { drafts, isPending, items } from "../../kit/records";
import { SignalMap } from "../../kit/signal-map";
import type { Answer, Item } from "../../kit/wire";
import { BLANK, isBlank, isSameAnswer, whatIsMissing } from "./answer";
import { forgetEdit, recordEdit } from "./draft-saving";
import { edits, stageOf } from "./edits";
import { interruptedOf, typingIn } from "./typing";

export type Readiness = "untouched" | "incomplete" | "ready";

/** Items whose answer is on its way. Their drafts cannot change meanwhile. */
export const sending = new SignalMap<true>();
/** Why the last attempt on an item came to nothing. The next edit clears it. */
export const failures = new SignalMap<string>();

export function draftOf(key: string): Answer | null {
  const record = items.get(key);
  if (!record) return null;
  const edit = edits.get(key);
  const item = interruptedOf(key) ?? record.value;
  if (edit?.stage === stageOf(item)) return edit.answer;

  const stored = drafts.get(key);
  if (!stored?.value) return null;
  const isCorrection = item.status === "answered" && stored.sequence > record.sequence;
  return isPending(item) || isCorrection ? stored.value.answer : null;
}

/** One field of a draft, for a component that should sleep while the others change. */
export function useDraftField<Field extends keyof Answer>(key: string, field: Field) {
  return useComputed(() => (draftOf(key) ?? BLANK)[field]).value;
}

/** Pending, or answered with a correction under way. */
export function isEditable(key: string): boolean {
  const item = interruptedOf(key) ?? items.get(key)?.value;
  return item !== undefined && (isPending(item) || draftOf(key) !== null);
}

/** What the operator entered for an item that was then withdrawn, or settled elsewhere. */
export function strandedOf(key: string): Answer | null {
  const item = items.get(key)?.value;
  const edit = edits.get(key);
  if (!item || edit?.stage === stageOf(item) || sending.get(key)) return null;
  const kept = item.status === "withdrawn" ? drafts.get(key)?.value : null;
  const answer = (edit ?? kept)?.answer;
  return !answer || isBlank(answer) || isSameAnswer(answer, item.answer ?? BLANK) ? null : answer;
}

export function correctWith(key: string, answer: Answer): void {
  typingIn.value = null;
  setDraft(key, answer);
}

export function discardStranded(key: string): void {
  typingIn.value = null;
  // The daemon keeps the draft of a withdrawn item until it is told otherwise.
  if (items.peek(key)?.value.status === "withdrawn") setDraft(key, null);
  else forgetEdit(key);
}

export function setDraft(key: string, answer: Answer | null): void {
  const record = items.peek(key);
  if (!record || sending.peek(key)) return;
  const stage = stageOf(interruptedOf(key) ?? record.value);
  const edit = { answer, stage, revision: record.revision, isSaved: false };
  failures.delete(key);
  recordEdit(key, edit, record.value.sensitive);
}

/** Emptying the draft of a pending item discards it. */
export function changeDraft(key: string, change: (answer: Answer) => Partial<Answer>): void {
  const item = items.peek(key)?.value;
  if (!item || !isEditable(key)) return;
  const before = draftOf(key) ?? BLANK;
  const after = { ...before, ...change(before) };
  const { choices, value, notes, comments, images } = after;
  const isEmpty = !choices && !value && !notes && comments.length + images.length === 0;
  setDraft(key, isEmpty && isPending(item) ? null : after);
}

export function readinessOf(item: Item): Readiness {
  const draft = draftOf(item.key);
  if (!draft) return "untouched";
  return whatIsMissing(item.question, draft) ? "incomplete" : "ready";
}

/** The pending items that have a draft, oldest first. */
export const drafted = computed(() => {
  const started = [...new Set([...drafts.keys(), ...edits.keys()])]
    .flatMap((key) => (draftOf(key) && items.get(key)) || [])
    .sort((one, other) => one.sequence - other.sequence)
    .map((record) => record.value)
    .filter(isPending);
  const { ready = [], incomplete = [] } = Object.groupBy(started, readinessOf);
  return { ready, incomplete };
});
