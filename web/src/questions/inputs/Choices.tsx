import { useRef } from "preact/hooks";
import { Keys } from "../../kit/ui/Keys";
import type { Item } from "../../kit/wire";
import { inputKindOf } from "../state/answer";
import { changeDraft, useDraftField } from "../state/drafts";
import { digitOf, useDigits } from "./digits";
import { OptionText, optionIds } from "./OptionText";

const NUMBER_MS = 1_000;

/** One choice, several, or a checklist. Choosing again takes a choice back. */
export function Choices({ item: { key, question } }: { item: Item }) {
  const kind = inputKindOf(question);
  const isSingle = kind === "single";
  const chosen = useDraftField(key, "choices");

  const toggle = (choice: number) =>
    changeDraft(key, ({ choices }) => {
      const others = isSingle ? [] : (choices ?? []).filter((other) => other !== choice);
      const next = choices?.includes(choice) ? others : [...others, choice];
      return { choices: next.length > 0 ? next.sort((one, other) => one - other) : null };
    });
  const toggleNone = () =>
    changeDraft(key, ({ choices }) => ({ choices: choices?.length === 0 ? null : [] }));

  // Where one option is chosen, digits in quick succession are one number.
  const typed = useRef({ number: 0, until: 0 });
  useDigits("Choose an option", (digit) => {
    const now = performance.now();
    const joined = 10 * typed.current.number + digit;
    const continues = isSingle && now < typed.current.until && joined <= question.options.length;
    const number = continues ? joined : digit;
    typed.current = { number, until: now + NUMBER_MS };

    if (number === 0 && kind === "checklist") toggleNone();
    else if (question.options[number - 1]) toggle(number - 1);
    document.getElementById(optionIds(number - 1).label)?.scrollIntoView({ block: "nearest" });
  });

  return (
    <fieldset class="options">
      <legend class={isSingle ? "spoken-only" : "eyebrow"}>
        {isSingle ? "Choose one" : "Choose all that apply"}
      </legend>
      {question.options.map((_, choice) => {
        const digit = isSingle ? String(choice + 1) : digitOf(choice);
        return (
          <label class="option" key={choice}>
            <input
              type={isSingle ? "radio" : "checkbox"}
              name="choice"
              checked={chosen?.includes(choice) ?? false}
              aria-labelledby={optionIds(choice).label}
              aria-describedby={optionIds(choice).about}
              onClick={(event) => (isSingle && event.detail > 1) || toggle(choice)}
            />
            <OptionText
              question={question}
              choice={choice}
              isRecommended={question.recommendation?.choices?.includes(choice)}
            />
            {digit && <Keys keys={digit} />}
          </label>
        );
      })}
      {kind === "checklist" && (
        <label class="option">
          <input type="checkbox" checked={chosen?.length === 0} onClick={toggleNone} />
          <span class="option-text muted">None of these</span>
          <Keys keys="0" />
        </label>
      )}
    </fieldset>
  );
}
