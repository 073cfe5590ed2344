/** Answers, holds, deferrals and corrections. Whatever goes wrong, the draft stays. */

import { batch, signal } from "@preact/signals";
import { ApiError, messageOf, post } from "../../kit/api";
import { notify } from "../../kit/notices";
import { isLost, isPending, items, merge, type RecordsReply, receipts } from "../../kit/records";
import { SignalMap } from "../../kit/signal-map";
import { shortened } from "../../kit/text";
import type { Answer, Item, ItemRecord } from "../../kit/wire";
import { BLANK, isSameAnswer } from "./answer";
import { forgetEdit, postponeSave, saveAfter } from "./draft-saving";
import { failures, sending, strandedOf } from "./drafts";
import { edits } from "./edits";
import { loadInteraction } from "./loading";
import { currentId, hrefOfItem } from "./selection";
import { supersedeAsIntended } from "./superseding";
import { typingIn } from "./typing";

export type CommandId = "respond" | "hold" | "defer" | "correct";

export interface Response {
  item: Item;
  answer?: Partial<Answer>;
}

const FAILED: Record<CommandId, string> = {
  respond: "Not sent.",
  hold: "Not held.",
  defer: "Not deferred.",
  correct: "Not corrected.",
};

const OVERTAKEN = ["interaction-item-not-actionable", "stale-revision"];

interface Attempt extends Response {
  commandId: CommandId;
}

/** What was sent for each item and got no reply. The daemon may have taken it all the same. */
const unconfirmed = new Map<string, Attempt[]>();

/** The revision at which this tab left each item that it settled. */
export const settledHere = new SignalMap<number>();
export const lastSettled = signal<string | null>(null);

export function isCollected({ value, sequence }: ItemRecord): boolean {
  return (receipts.get(value.interactionId)?.value.collectedThrough ?? 0) >= sequence;
}

/** Submits responses to one interaction: all of them, or none. */
export async function submit(
  commandId: CommandId,
  responses: Response[],
  onAccepted?: () => void,
): Promise<boolean> {
  const keys = responses.map(({ item }) => item.key);
  const interactionId = responses[0]?.item.interactionId;
  if (!interactionId || keys.some((key) => sending.peek(key))) return false;

  // The request leaves before anything is drawn: a host is waiting for it.
  const reply = post<RecordsReply>("/api/command", {
    commandId,
    brief: true,
    values: { interactionId, responses: responses.map(onTheWire) },
  });
  batch(() => keys.forEach(beginSending));
  const accept = () => {
    keys.forEach(commandId === "defer" ? keepDraft : markSettled);
    onAccepted?.();
    return true;
  };

  try {
    const { records } = await reply;
    return batch(() => {
      merge(records);
      return accept();
    });
  } catch (error) {
    const isOvertaken = error instanceof ApiError && OVERTAKEN.includes(error.code ?? "");
    const reason = isOvertaken ? "Another tab or the host got there first." : messageOf(error);
    // If this fails too, the socket brings the same news.
    if (isOvertaken) await loadInteraction(interactionId).catch(() => {});
    if (!(error instanceof ApiError) || error.status === 0) noteUnconfirmed(commandId, responses);
    if (keys.every(hasLanded)) return batch(accept);
    batch(() => {
      for (const key of keys) {
        keepDraft(key);
        failures.set(key, `${FAILED[commandId]} ${reason}`);
      }
    });
    return false;
  }
}

function noteUnconfirmed(commandId: CommandId, responses: Response[]): void {
  for (const response of responses) {
    const { key } = response.item;
    unconfirmed.set(key, [...(unconfirmed.get(key) ?? []), { ...response, commandId }]);
  }
}

/** Whether the item is now as an unconfirmed attempt would have left it. */
function hasLanded(key: string): boolean {
  const item = items.peek(key)?.value;
  const isOutcomeOf = ({ commandId, item: before, answer }: Attempt) => {
    if (!item?.answer || item.corrections !== before.corrections + +(commandId === "correct")) {
      return false;
    }
    if (commandId === "hold") return item.status === "held";
    return (
      item.status === "answered" && !!answer && isSameAnswer({ ...BLANK, ...answer }, item.answer)
    );
  };
  return unconfirmed.get(key)?.some(isOutcomeOf) ?? false;
}

function markOwn(key: string): void {
  unconfirmed.delete(key);
  failures.delete(key);
  settledHere.set(key, items.peek(key)?.revision);
  lastSettled.value = key;
  supersedeAsIntended(key);
}

function onTheWire({ item, answer }: Response) {
  return { ...answer, itemId: item.id, revision: items.peek(item.key)?.revision };
}

function beginSending(key: string): void {
  if (typingIn.peek()?.key === key) typingIn.value = null;
  postponeSave(key);
  failures.delete(key);
  sending.set(key, true);
}

function keepDraft(key: string): void {
  sending.delete(key);
  saveAfter(key, 0);
}

function markSettled(key: string): void {
  sending.delete(key);
  forgetEdit(key);
  markOwn(key);
}

/** A card shows its own trouble. This is for when the operator has moved on. */
export function notifyUnlessShown(item: Item, problem: string): void {
  if (currentId.peek() === item.key) return;
  notify(`“${shortened(item.question.prompt, 80)}” ${problem}`, hrefOfItem(item));
}

/** Tells the operator when an item's fate bears on what they typed or sent. */
export function reportOvertakenDrafts(): void {
  items.onChange((key, before) => {
    const item = items.peek(key)?.value;
    if (!item || before?.revision === items.peek(key)?.revision) return;
    if (hasLanded(key)) {
      // The socket brought what the reply did not.
      if (!sending.peek(key)) markOwn(key);
    } else if (isLost(item) && before?.value.status === "answered" && !isCollected(before)) {
      notify(
        "A sensitive answer was lost in a restart before its agent collected it.",
        hrefOfItem(item),
      );
    } else if ((edits.peek(key) || (before && isPending(before.value))) && strandedOf(key)) {
      const fate = item.status === "withdrawn" ? "withdrawn" : `${item.status} elsewhere`;
      notifyUnlessShown(item, `was ${fate}. Your draft was not sent.`);
    }
  });
}
