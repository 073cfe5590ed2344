/** Drafts that are to supersede the precedent on their card, once they have been sent. */

import { messageOf } from "../../kit/api";
import { mention, notify } from "../../kit/notices";
import { isPending, items } from "../../kit/records";
import { remembered } from "../../kit/storage";
import { shortened } from "../../kit/text";
import { supersede } from "../../precedents/rulings";
import { hrefOfItem } from "./selection";

/** The key of the older ruling, by that of the draft's item. It outlasts a reload, as drafts do. */
const intents = remembered<Record<string, string>>("superseding", {});

export function rulingToSupersede(key: string): string | undefined {
  return intents.value[key];
}

export function setRulingToSupersede(key: string, older: string | undefined): void {
  const others = Object.entries(intents.peek()).filter(([other]) => {
    const item = items.peek(other)?.value;
    return other !== key && item && isPending(item);
  });
  intents.value = Object.fromEntries(older ? [...others, [key, older]] : others);
}

/** For an item that this tab has just settled. */
export async function supersedeAsIntended(key: string): Promise<void> {
  const older = intents.peek()[key];
  const item = items.peek(key)?.value;
  if (!older) return;
  // The rest of a batch is settled too by now, and has yet to come here.
  intents.value = Object.fromEntries(Object.entries(intents.peek()).filter(([at]) => at !== key));
  if (item?.status !== "answered") return;
  try {
    await supersede(older, key);
    mention("The earlier ruling is superseded.");
  } catch (error) {
    const prompt = shortened(item.question.prompt, 80);
    const problem = `was sent, but the earlier ruling still stands. ${messageOf(error)}`;
    notify(`“${prompt}” ${problem}`, hrefOfItem(item));
  }
}
