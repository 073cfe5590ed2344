import { Uncited } from "../../kit/citations/Cited";
import { Phrase } from "../../kit/ui/Phrase";
import type { Question } from "../../kit/wire";
import { labelOf } from "../state/answer";

interface OptionTextProps {
  question: Question;
  choice: number;
  isRecommended?: boolean;
}

export function optionIds(choice: number) {
  return { label: `option-${choice}`, about: `option-${choice}-about` };
}

export function OptionText({ question, choice, isRecommended }: OptionTextProps) {
  const description = question.options[choice]?.description;
  const ids = optionIds(choice);
  return (
    <span class="option-text">
      <span class="option-label" id={ids.label}>
        {/* A label may be nothing but an id, and a click on it must still choose. */}
        <Uncited>
          <Phrase text={labelOf(question, choice)} />
        </Uncited>
      </span>{" "}
      <span id={ids.about}>
        {isRecommended && <span class="badge accent">Recommended</span>}
        {description && (
          <span class="option-description">
            <Phrase text={description} />
          </span>
        )}
      </span>
    </span>
  );
}
