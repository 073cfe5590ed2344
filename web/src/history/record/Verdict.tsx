import { Cited } from "../../kit/citations/Cited";
import { isPending } from "../../kit/records";
import { hrefOf } from "../../kit/router";
import { fullTime } from "../../kit/ui/Ago";
import type { Item, Superseded } from "../../kit/wire";
import { Supersede } from "../../precedents/Supersede";
import { AnswerSummary } from "../../questions/card/AnswerSummary";

// What the protocol puts in the notes of a hold that has none.
const NO_REASON = "operator-held";

const HEADINGS: Record<Item["status"], string> = {
  open: "Not answered yet",
  deferred: "Put off, and not answered yet",
  answered: "Your ruling",
  held: "Held: you declined to decide",
  withdrawn: "Withdrawn without a ruling",
};

/** Where an item can be answered or corrected, if it can. */
export function cardHref(item: Item): string | null {
  if (isPending(item)) return hrefOf("questions", item.interactionId, item.id);
  return item.status === "answered" ? hrefOf("answered", item.interactionId, item.id) : null;
}

interface VerdictProps {
  item: Item;
  superseded: Superseded | undefined;
  /** It is shown as it once stood, so nothing here may act on it. */
  isEarlier: boolean;
  /** Only an answer in a project is a ruling. */
  hasProject: boolean;
}

export function Verdict({ item, superseded, isEarlier, hasProject }: VerdictProps) {
  const { status, answer, corrections, withdrawnReason, updatedAt } = item;
  const isAnswered = status === "answered";
  const stands = isAnswered && !superseded && !isEarlier;
  const href = isEarlier ? null : cardHref(item);
  return (
    <div class={stands ? "verdict standing" : "verdict"}>
      <p class="verdict-head">
        <strong>{isAnswered && !stands ? "Your ruling at the time" : HEADINGS[status]}</strong>
        {status !== "open" && (
          <time class="muted" dateTime={updatedAt}>
            {corrections > 0 && "corrected "}
            {fullTime(updatedAt)}
          </time>
        )}
        {href && <a href={href}>{isAnswered ? "Correct it" : "Answer it"}</a>}
      </p>
      {withdrawnReason && (
        <p class="verbatim">
          <Cited text={withdrawnReason} />
        </p>
      )}
      {item.sensitive && (
        <p class="muted">
          It was marked sensitive, so neither its text nor an answer was ever stored.
        </p>
      )}
      {answer && !item.sensitive && (isAnswered || answer.notes !== NO_REASON) && (
        <AnswerSummary question={item.question} answer={answer} />
      )}
      {isAnswered && !isEarlier && hasProject && !item.sensitive && (
        <Supersede item={item} superseded={superseded} />
      )}
    </div>
  );
}
