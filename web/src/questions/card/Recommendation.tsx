import { Phrase } from "../../kit/ui/Phrase";
import type { Item, Question } from "../../kit/wire";
import { inputKindOf, labelOf } from "../state/answer";

/** What the agent recommends, where a badge on an option cannot say it. */
export function Recommendation({ item: { question } }: { item: Item }) {
  const text = describe(question);
  if (!text) return null;
  return (
    <p class="recommendation verbatim">
      <span class="badge accent">Recommended</span> <Phrase text={text} />
    </p>
  );
}

function describe(question: Question): string {
  const { recommendation, recommendedDefault: raw, parameter } = question;
  if (!recommendation)
    return raw === null ? "" : typeof raw === "string" ? raw : JSON.stringify(raw);

  const { choices, value, notes } = recommendation;
  if (value !== null) return `${value} ${parameter?.unit ?? ""}`;
  if (choices?.length === 0) return "None of these";
  if (choices && inputKindOf(question) === "ranking") {
    return choices.map((choice) => labelOf(question, choice)).join(" › ");
  }
  return notes;
}
