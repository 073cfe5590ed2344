import "./summary.css";
import { Check } from "lucide-preact";
import { Cited } from "../../kit/citations/Cited";
import { Gallery } from "../../kit/images/Gallery";
import { Phrase } from "../../kit/ui/Phrase";
import type { Answer, Question } from "../../kit/wire";
import { CommentQuote } from "../reading/CommentList";
import { inputKindOf, isBlank, labelOf } from "../state/answer";

/** An answer in full, as its host receives it. */
export function AnswerSummary({ question, answer }: { question: Question; answer: Answer }) {
  const { choices, value, notes, comments, images } = answer;
  const isRanking = inputKindOf(question) === "ranking";
  return (
    <div class="summary">
      {isBlank(answer) && <p class="muted">Skipped</p>}
      {choices?.length === 0 && <p class="summary-choices">None of these</p>}
      {choices && choices.length > 0 && (
        <ol class="summary-choices">
          {choices.map((choice, rank) => (
            <li key={choice}>
              <span class="summary-mark">{isRanking ? `${rank + 1}.` : <Check />}</span>
              <span>
                <Phrase text={labelOf(question, choice)} />
              </span>
            </li>
          ))}
        </ol>
      )}
      {value && (
        <p class="summary-choices">
          <Cited text={value} /> {question.parameter?.unit}
        </p>
      )}
      {notes && (
        <p class="verbatim">
          <Cited text={notes} />
        </p>
      )}
      {comments.length > 0 && (
        <ol class="comments">
          {comments.map((comment, index) => (
            <li key={index}>
              <CommentQuote comment={comment} number={index + 1} />
              <p class="verbatim">
                <Cited text={comment.text} />
              </p>
            </li>
          ))}
        </ol>
      )}
      <Gallery images={images} small />
    </div>
  );
}
