import { useLayoutEffect, useRef } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { Keys } from "../../kit/ui/Keys";
import type { Item } from "../../kit/wire";
import { inputKindOf } from "../state/answer";
import { changeDraft, sending, useDraftField } from "../state/drafts";
import { sendTypingTo } from "../stray-typing";

export function Note({ item: { key, question, sensitive } }: { item: Item }) {
  const isTheAnswer = inputKindOf(question) === "text";
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => sendTypingTo(isTheAnswer ? field.current : null), [isTheAnswer]);

  useCommand({
    label: isTheAnswer ? "Write the answer" : "Write a note",
    group: "Answer",
    keys: ["n"],
    run: () => field.current?.focus(),
  });

  return (
    <div class={isTheAnswer ? "note whole-answer" : "note"}>
      <textarea
        ref={field}
        class="field"
        aria-label={isTheAnswer ? "Answer" : "Note"}
        placeholder={
          isTheAnswer
            ? "Type your answer, or Esc for shortcuts"
            : "Add a note, or paste a screenshot"
        }
        // Some spelling checkers send the text to a server.
        spellcheck={!sensitive}
        autoComplete="off"
        readOnly={sending.get(key)}
        value={useDraftField(key, "notes")}
        onInput={({ currentTarget: { value } }) => changeDraft(key, () => ({ notes: value }))}
      />
      <Keys keys="n" />
    </div>
  );
}
