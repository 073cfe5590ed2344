/** An ask or a question in one line. What waits leads to its card, the rest to the history. */

import "./lines.css";
import { Check, CircleSlash, Clock, Hand, Lock } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { recordHref } from "../kit/citations/href";
import { hrefOf } from "../kit/router";
import { Ago } from "../kit/ui/Ago";
import type { AskBrief, QuestionBrief } from "../kit/wire";
import { pendingItems } from "../questions/state/wall";

const MASK = "[sensitive-redacted]";

const SETTLED = {
  answered: { Icon: Check, name: "Answered" },
  held: { Icon: Hand, name: "Held" },
  withdrawn: { Icon: CircleSlash, name: "Withdrawn" },
  deferred: { Icon: Clock, name: "Deferred" },
};

type Status = AskBrief["status"] | QuestionBrief["status"];

function StatusMark({ status }: { status: Status }) {
  if (status === "open" || status === "pending") {
    return <span class="dot" role="img" aria-label="Open" />;
  }
  const { Icon, name } = SETTLED[status];
  return <Icon role="img" aria-label={name} />;
}

/** Puts the mask of a sensitive text in words. */
export function Masked({ text, as }: { text: string; as: string }) {
  if (text !== MASK) return <>{text.replaceAll("`", "")}</>;
  return (
    <>
      <Lock /> {as}
    </>
  );
}

interface LineProps {
  href?: string;
  /** It is where the operator is already, and so is no link. */
  isCurrent?: boolean;
  mark: ComponentChildren;
  title: ComponentChildren;
  aside?: ComponentChildren;
  note?: ComponentChildren;
}

export function Line({ href, isCurrent, mark, title, aside, note }: LineProps) {
  const parts = (
    <>
      <span class="work-line-mark">{mark}</span>
      <span class="work-line-title">{title}</span>
      {aside && <span class="work-line-aside">{aside}</span>}
      {note && <span class="work-line-note">{note}</span>}
    </>
  );
  return href && !isCurrent ? (
    <a class="work-line" href={href}>
      {parts}
    </a>
  ) : (
    <div class="work-line" aria-current={isCurrent ? "true" : undefined}>
      {parts}
    </div>
  );
}

export function hrefOfAsk({ interactionId, ref }: AskBrief): string {
  const [first] = pendingItems.value
    .filter((item) => item.interactionId === interactionId)
    .sort((one, other) => one.position - other.position);
  return first ? hrefOf("questions", interactionId, first.id) : recordHref(ref);
}

interface AskLineProps {
  ask: AskBrief;
  note?: ComponentChildren;
  isCurrent?: boolean;
}

export function AskLine({ ask, note, isCurrent }: AskLineProps) {
  const { status, openCount, itemCount } = ask;
  const isOpen = status === "pending";
  const total = itemCount.toLocaleString("en");
  return (
    <Line
      href={hrefOfAsk(ask)}
      isCurrent={isCurrent}
      mark={<StatusMark status={status} />}
      title={<Masked text={ask.title} as="A sensitive question" />}
      note={note}
      aside={
        <>
          {isOpen && itemCount > 1 && `${openCount.toLocaleString("en")} of ${total} open · `}
          {isOpen ? "asked" : status} <Ago time={isOpen ? ask.askedAt : ask.updatedAt} />
        </>
      }
    />
  );
}

interface QuestionLineProps {
  question: QuestionBrief;
  /** Its place in a numbered list. */
  number?: string;
  aside?: ComponentChildren;
  isCurrent?: boolean;
}

export function QuestionLine({ question, number, aside, isCurrent }: QuestionLineProps) {
  const { interactionId, itemId, ref, status } = question;
  const isPending = status === "open" || status === "deferred";
  const href = isPending ? hrefOf("questions", interactionId, itemId) : recordHref(ref);
  return (
    <Line
      href={href}
      isCurrent={isCurrent}
      mark={<StatusMark status={status} />}
      title={
        <>
          {number && <span class="muted">{number}. </span>}
          <Masked text={question.title} as="A sensitive question" />
        </>
      }
      aside={aside ?? (!isPending && <Ago time={question.updatedAt} />)}
      note={question.said}
    />
  );
}

interface LinesProps {
  title: string;
  /** How many there are, if that is more than are listed. */
  total?: number;
  children: ComponentChildren[];
}

/** A titled list, or nothing if it is empty. */
export function Lines({ title, total = 0, children }: LinesProps) {
  if (children.length === 0) return null;
  const rest = total - children.length;
  return (
    <fieldset class="work-lines">
      <legend class="eyebrow">{title}</legend>
      {children}
      {rest > 0 && <p class="work-more">and {rest.toLocaleString("en")} more</p>}
    </fieldset>
  );
}
