/** Carries edits to the daemon. Until it has one, the browser's storage keeps it too. */

import { ApiError, messageOf, post } from "../../kit/api";
import { connection } from "../../kit/live";
import { drafts, items } from "../../kit/records";
import { SignalMap } from "../../kit/signal-map";
import { readStored, storedNames, writeStored } from "../../kit/storage";
import { type Edit, edits, stageOf } from "./edits";

const DEBOUNCE_MS = 250;
const RETRY_MS = 3_000;
// Browsers refuse a request that outlives its page once the body nears 64 KiB.
const KEEPALIVE_BYTES = 60_000;
const STORED = "draft.";
const ITEM_GONE = ["unknown-interaction-item", "interaction-item-not-actionable"];
const WRITER = crypto.randomUUID();

export const saveProblems = new SignalMap<string>();

const timers = new Map<string, number>();
const inFlight = new Set<string>();

export function keepDraftsSaved(): void {
  drafts.onChange(yieldToOtherTabs);
  connection.subscribe((state) => {
    if (state !== "live") return;
    restoreStored();
    for (const key of edits.keys()) save(key);
  });
  addEventListener("pagehide", () => {
    for (const key of edits.keys()) save(key, { isLeaving: true });
  });
}

export function recordEdit(key: string, edit: Edit, isSensitive: boolean): void {
  edits.set(key, edit);
  if (!isSensitive) writeStored(STORED + key, edit);
  saveAfter(key, DEBOUNCE_MS);
}

export function forgetEdit(key: string): void {
  postponeSave(key);
  edits.delete(key);
  saveProblems.delete(key);
  writeStored(STORED + key, null);
}

export function postponeSave(key: string): void {
  clearTimeout(timers.get(key));
  timers.delete(key);
}

export function saveAfter(key: string, delayMs: number): void {
  postponeSave(key);
  timers.set(key, setTimeout(save, delayMs, key));
}

/** Whether the item has been settled or corrected since the edit was made. */
function isOvertaken(key: string, edit: Edit): boolean {
  const item = items.peek(key)?.value;
  return item !== undefined && stageOf(item) !== edit.stage;
}

async function save(key: string, { isLeaving = false } = {}): Promise<void> {
  const edit = edits.peek(key);
  if (!edit || edit.isSaved || (inFlight.has(key) && !isLeaving)) return;
  postponeSave(key);
  const isWithdrawn = items.peek(key)?.value.status === "withdrawn";
  if (isOvertaken(key, edit) && !isWithdrawn) return markSaved(key, edit);

  const revision = items.peek(key)?.revision ?? edit.revision;
  const body = { key, revision, writer: WRITER, answer: edit.answer };
  const keepalive = isLeaving && new Blob([JSON.stringify(body)]).size < KEEPALIVE_BYTES;
  inFlight.add(key);
  try {
    await post("/api/drafts", body, { keepalive });
    markSaved(key, edit);
  } catch (error) {
    handleFailure(key, edit, error);
  } finally {
    inFlight.delete(key);
    if (edits.peek(key) !== edit) saveAfter(key, DEBOUNCE_MS);
  }
}

function markSaved(key: string, edit: Edit): void {
  saveProblems.delete(key);
  if (edits.peek(key) !== edit) return;
  edits.set(key, { ...edit, isSaved: true });
  // Another tab may have stored a later edit of its own.
  const stored = readStored<Edit>(STORED + key);
  if (JSON.stringify(stored) === JSON.stringify(edit)) writeStored(STORED + key, null);
}

function handleFailure(key: string, edit: Edit, error: unknown): void {
  const refusal = error instanceof ApiError ? error : null;
  if (ITEM_GONE.includes(refusal?.code ?? "")) {
    markSaved(key, edit);
  } else if (edits.peek(key)) {
    saveProblems.set(key, messageOf(error));
    if (refusal?.mayPassLater && connection.peek() === "live") saveAfter(key, RETRY_MS);
  }
}

/** The last write wins, but never over an edit that is unsaved or has nowhere else to live. */
function yieldToOtherTabs(key: string): void {
  const edit = edits.peek(key);
  const isEcho = drafts.peek(key)?.value?.writer === WRITER;
  if (edit?.isSaved && !isEcho && items.peek(key) && !isOvertaken(key, edit)) edits.delete(key);
}

function restoreStored(): void {
  for (const name of storedNames(STORED)) {
    const key = name.slice(STORED.length);
    const stored = readStored<Edit>(name);
    if (stored && (edits.peek(key)?.isSaved ?? true)) edits.set(key, stored);
  }
}
