/** What the operator can do with an item. */

import { isPending, items } from "../../kit/records";
import type { Item } from "../../kit/wire";
import { finished, whatIsMissing } from "./answer";
import { saveAfter } from "./draft-saving";
import { draftOf, failures, isEditable, setDraft } from "./drafts";
import { stageOf } from "./edits";
import { currentId, planToMoveOn } from "./selection";
import { type CommandId, notifyUnlessShown, type Response, submit } from "./sending";
import { finishUploads, uploads } from "./uploads";

/** The draft as it would be sent. If it is incomplete, the card says what is missing. */
function completeAnswer({ key, question }: Item) {
  const draft = draftOf(key);
  const missing = whatIsMissing(question, draft);
  if (missing) failures.set(key, missing);
  return missing ? null : finished(question, draft);
}

/** Waits for images, and tells whether the item can still be sent as it was meant. */
async function isSendableAfterUploads(item: Item): Promise<boolean> {
  const haveArrived = await finishUploads(item.key);
  const latest = items.peek(item.key)?.value;
  return haveArrived && !!latest && stageOf(latest) === stageOf(item) && isEditable(item.key);
}

function reportFailure(item: Item): void {
  const failure = failures.peek(item.key);
  if (failure) notifyUnlessShown(item, `— ${failure}`);
}

async function submitOne(commandId: CommandId, response: Response): Promise<boolean> {
  const moveOn = commandId === "correct" ? undefined : planToMoveOn(response.item.key);
  const isAccepted = await submit(commandId, [response], moveOn);
  if (!isAccepted) reportFailure(response.item);
  return isAccepted;
}

export async function send(item: Item): Promise<void> {
  if (uploads.peek(item.key) && !(await isSendableAfterUploads(item))) return reportFailure(item);
  const answer = completeAnswer(item);
  if (answer) await submitOne(isPending(item) ? "respond" : "correct", { item, answer });
}

export function prepare(item: Item): void {
  const answer = uploads.peek(item.key) ? draftOf(item.key) : completeAnswer(item);
  if (!answer) return;
  setDraft(item.key, answer);
  saveAfter(item.key, 0);
  planToMoveOn(item.key, { onlyToUnprepared: true })();
}

export function defer(item: Item): void {
  if (item.status === "deferred") planToMoveOn(item.key)();
  else submitOne("defer", { item });
}

/** The reasons of holds that failed, for the next try. */
export const holdReasons = new Map<string, string>();

export async function hold(item: Item, notes: string): Promise<void> {
  holdReasons.set(item.key, notes);
  if (await submitOne("hold", { item, answer: { notes } })) holdReasons.delete(item.key);
}

/** Each interaction succeeds or fails by itself. True if all of them were sent. */
export async function sendAll(ready: Item[]): Promise<boolean> {
  const shown = ready.find((item) => item.key === currentId.value);
  const moveOn = shown && planToMoveOn(shown.key);
  const asks = [...Map.groupBy(ready, (item) => item.interactionId).values()];
  const outcomes = await Promise.all(asks.map(sendTogether));
  const latest = shown && items.peek(shown.key)?.value;
  if (latest && !isPending(latest) && !failures.peek(latest.key)) moveOn?.();
  return outcomes.every(Boolean);
}

async function sendTogether(ask: Item[]): Promise<boolean> {
  const uploading = ask.filter((item) => uploads.peek(item.key));
  if ((await Promise.all(uploading.map(isSendableAfterUploads))).includes(false)) return false;
  const responses = ask.map((item) => ({
    item,
    answer: finished(item.question, draftOf(item.key)),
  }));
  return submit("respond", responses);
}
