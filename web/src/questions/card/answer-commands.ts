import type { ReadonlySignal } from "@preact/signals";
import type { Command } from "../../kit/commands";
import { isPending } from "../../kit/records";
import type { Item } from "../../kit/wire";
import { defer, prepare, send } from "../state/actions";
import { withRecommendation } from "../state/answer";
import { changeDraft, draftOf, setDraft } from "../state/drafts";

export function answerCommands(
  item: Item,
  isDeliberate: ReadonlySignal<boolean>,
  askToHold: () => void,
) {
  const { key } = item;
  const { recommendation } = item.question;
  const group = "Answer";
  const available = () => isPending(item);

  return {
    send: {
      label: "Send",
      group,
      keys: ["Mod+Enter"],
      available: () => isDeliberate.value,
      run: () => send(item),
    },
    accept: {
      label: "Accept recommendation",
      group,
      keys: ["a"],
      available: () => recommendation !== null,
      run: () =>
        recommendation && changeDraft(key, (draft) => withRecommendation(draft, recommendation)),
    },
    prepare: {
      label: "Prepare",
      group,
      keys: ["p", "Mod+Shift+Enter"],
      available: () => available() && isDeliberate.value,
      run: () => prepare(item),
    },
    later: { label: "Later", group, keys: ["l"], available, run: () => defer(item) },
    hold: { label: "Hold", group, keys: ["Shift+H"], available, run: askToHold },
    discard: {
      label: "Discard the draft",
      group,
      available: () => draftOf(key) !== null,
      run: () => setDraft(key, null),
    },
  } satisfies Record<string, Command>;
}

export type AnswerCommands = ReturnType<typeof answerCommands>;
