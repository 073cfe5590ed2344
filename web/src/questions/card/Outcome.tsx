import { useState } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { isLost, isPending } from "../../kit/records";
import { Ago } from "../../kit/ui/Ago";
import { Button, CommandButton } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import type { Interaction, Item, ItemRecord } from "../../kit/wire";
import { BLANK } from "../state/answer";
import { correctWith, discardStranded, sending, strandedOf } from "../state/drafts";
import { settledHere } from "../state/sending";
import { AnswerSummary } from "./AnswerSummary";
import { Delivery } from "./Delivery";

// What the protocol puts in the notes of a hold that has none.
const NO_REASON = "operator-held";
// How the queue words the withdrawal of an item that its host answered.
const REPORTED = /^Reported by its host(?:: |\.$)/;

interface OutcomeProps {
  record: ItemRecord;
  interaction: Interaction;
  isCorrecting: boolean;
}

/** A host's own answer to a queue item, which may be empty. It is never the operator's ruling. */
function reportOf({ withdrawnReason }: Item): string | null {
  return withdrawnReason && REPORTED.test(withdrawnReason)
    ? withdrawnReason.replace(REPORTED, "")
    : null;
}

export function statusText(item: Item): string {
  const { status, corrections } = item;
  if (isLost(item)) return "Lost in a restart";
  if (reportOf(item) !== null) return "Reported by its host";
  if (status === "answered") return corrections > 0 ? "Corrected" : "Answered";
  return status === "held" ? "Held" : "Withdrawn";
}

/** What became of a settled item, and of a draft that came too late for it. */
export function Outcome({ record, interaction, isCorrecting }: OutcomeProps) {
  const item = record.value;
  const [revisionWhenOpened] = useState(record.revision);
  if (isPending(item)) return null;

  const isWithdrawn = item.status === "withdrawn";
  const report = reportOf(item);
  const isOwnDoing = sending.get(item.key) || settledHere.get(item.key) === record.revision;
  const isNews = record.revision !== revisionWhenOpened || strandedOf(item.key) !== null;
  // A correction would take the place of an unsent draft.
  const canCorrect = item.status === "answered" && !isCorrecting && !strandedOf(item.key);
  const hasAnswer = item.answer && (item.status === "answered" || item.answer.notes !== NO_REASON);

  return (
    <>
      {isNews && !isOwnDoing && !isWithdrawn && !isCorrecting && (
        <Callout tone="problem">
          {statusText(item)} elsewhere first, probably in another tab. This is what{" "}
          {interaction.agent.name} gets.
        </Callout>
      )}
      <section class="outcome" aria-label="Outcome">
        <div class="outcome-head" role="status">
          <strong>{statusText(item)}</strong>
          <span class="muted">
            <Ago time={item.updatedAt} />
          </span>
          {!isWithdrawn && <Delivery record={record} />}
        </div>
        {report && <p class="verbatim">{report}</p>}
        {report !== null && (
          <p class="muted">
            This is the agent's own word. It is not your ruling, and approves nothing.
          </p>
        )}
        {isWithdrawn && report === null && (
          <p class="verbatim">{withdrawalText(item, interaction)}</p>
        )}
        {hasAnswer && <AnswerSummary question={item.question} answer={item.answer ?? BLANK} />}
        {canCorrect && <CorrectButton item={item} />}
      </section>
      <Stranded item={item} />
    </>
  );
}

function withdrawalText(item: Item, { agent, captured }: Interaction): string {
  const { withdrawnReason } = item;
  if (isLost(item)) {
    return `Mousecat restarted, and it keeps sensitive questions and their answers in memory only. Unless ${agent.name} had collected an answer, it must ask again.`;
  }
  if (captured && withdrawnReason) return withdrawnReason;
  return `${agent.name} no longer needs an answer${withdrawnReason ? `: ${withdrawnReason}` : "."}`;
}

function CorrectButton({ item }: { item: Item }) {
  const correct = useCommand({
    label: "Correct",
    group: "Answer",
    keys: ["e"],
    run: () => correctWith(item.key, item.answer ?? BLANK),
  });
  return (
    <div class="button-row">
      <CommandButton command={correct} />
    </div>
  );
}

function Stranded({ item }: { item: Item }) {
  const answer = strandedOf(item.key);
  if (!answer) return null;
  return (
    <section class="outcome stranded" aria-label="Your unsent draft">
      <strong>Your unsent draft</strong>
      <AnswerSummary question={item.question} answer={answer} />
      <div class="button-row">
        {item.status === "answered" && (
          <Button onPress={() => correctWith(item.key, answer)}>Use as a correction</Button>
        )}
        <Button tone="quiet" onPress={() => discardStranded(item.key)}>
          Discard
        </Button>
      </div>
    </section>
  );
}
