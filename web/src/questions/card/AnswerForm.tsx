import "../inputs/inputs.css";
import "./answer.css";
import { useComputed } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { useCommands } from "../../kit/commands";
import { isPending } from "../../kit/records";
import { Button, CommandButton } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import type { Item } from "../../kit/wire";
import { AttachButton, Attachments } from "../inputs/Attachments";
import { Choices } from "../inputs/Choices";
import { Note } from "../inputs/Note";
import { ParameterInput } from "../inputs/ParameterInput";
import { Ranking } from "../inputs/Ranking";
import { CommentList } from "../reading/CommentList";
import { finished, inputKindOf, isBlank, takesFreeform } from "../state/answer";
import { saveProblems } from "../state/draft-saving";
import { draftOf, failures, sending } from "../state/drafts";
import { edits } from "../state/edits";
import { type AnswerCommands, answerCommands } from "./answer-commands";
import { HoldDialog } from "./HoldDialog";
import { PrecedentCue } from "./Precedent";
import { Recommendation } from "./Recommendation";
import { useIsDeliberate } from "./use-is-deliberate";

const INPUTS = {
  single: Choices,
  multiple: Choices,
  checklist: Choices,
  ranking: Ranking,
  parameter: ParameterInput,
  text: null,
};

interface AnswerFormProps {
  item: Item;
  /** The item is settled, and the form stays only because the operator is typing in it. */
  isInterrupted: boolean;
  hasPrecedent: boolean;
}

/** It never reads the draft itself, so a keystroke redraws only the field that it is in. */
export function AnswerForm({ item, isInterrupted, hasPrecedent }: AnswerFormProps) {
  const [isHolding, setHolding] = useState(false);
  const isDeliberate = useIsDeliberate(item);
  const commands = useMemo(
    () => answerCommands(item, isDeliberate, () => setHolding(true)),
    [item, isDeliberate],
  );
  useCommands(
    useMemo(() => (isInterrupted ? [] : Object.values(commands)), [commands, isInterrupted]),
  );
  const Input = INPUTS[inputKindOf(item.question)];
  const isFreeform = takesFreeform(item.question);

  return (
    <div class="answer-form">
      {Input && <Input item={item} />}
      <Recommendation item={item} />
      {isFreeform && (
        <>
          <CommentList itemKey={item.key} />
          <Note item={item} />
          <Attachments itemKey={item.key} />
        </>
      )}
      <div class="answer-tools">
        {item.question.recommendation && <CommandButton command={commands.accept} tone="quiet" />}
        {isFreeform && <AttachButton itemKey={item.key} />}
      </div>
      {isInterrupted ? (
        <p class="muted">
          This can no longer be sent. What you type is kept; Esc leaves the field.
        </p>
      ) : (
        <Actions item={item} commands={commands} hasPrecedent={hasPrecedent} />
      )}
      {isHolding && isPending(item) && <HoldDialog item={item} onClose={() => setHolding(false)} />}
    </div>
  );
}

interface ActionsProps {
  item: Item;
  commands: AnswerCommands;
  hasPrecedent: boolean;
}

function Actions({ item, commands, hasPrecedent }: ActionsProps) {
  const { key, question } = item;
  const failure = failures.get(key);
  const saveProblem = saveProblems.get(key);
  const isSkip = useComputed(
    () => !question.required && isBlank(finished(question, draftOf(key))),
  ).value;
  const isUntouched = useComputed(() => draftOf(key) === null).value;
  const progress = useComputed(() => {
    if (sending.get(key)) return "Sending…";
    if (!draftOf(key) || saveProblems.get(key)) return "";
    return edits.get(key)?.isSaved === false ? "Saving draft…" : "Draft saved";
  });

  return (
    <div class="actions">
      {failure && <Callout tone="problem">{failure}</Callout>}
      {saveProblem && !failure && (
        <Callout>
          The draft is kept in this {item.sensitive ? "tab" : "browser"} only. {saveProblem}
        </Callout>
      )}
      <CommandButton command={commands.send} tone="primary">
        {!isPending(item) ? "Send correction" : isSkip ? "Skip" : "Send"}
      </CommandButton>
      {isPending(item) ? (
        <>
          <CommandButton command={commands.prepare} />
          <span class="actions-aside">
            <CommandButton command={commands.later} tone="quiet" />
            <CommandButton command={commands.hold} tone="quiet" />
          </span>
        </>
      ) : (
        <Button onPress={commands.discard.run}>Cancel</Button>
      )}
      <span class="actions-progress">
        {hasPrecedent && isUntouched && !sending.get(key) ? <PrecedentCue /> : progress}
      </span>
    </div>
  );
}
