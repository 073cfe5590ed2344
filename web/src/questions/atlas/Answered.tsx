import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { interactions, items } from "../../kit/records";
import { Ago } from "../../kit/ui/Ago";
import { Button } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import type { Item } from "../../kit/wire";
import { Delivery } from "../card/Delivery";
import { originText } from "../card/Origin";
import { statusText } from "../card/Outcome";
import { labelOf } from "../state/answer";
import { draftOf } from "../state/drafts";
import { earlier, loadEarlier } from "../state/loading";
import { isSearching } from "../state/search";
import { hrefOfItem } from "../state/selection";
import { settledItems } from "../state/wall";
import { currentProps, nameOf, useIsCurrent } from "./Rows";

export function Answered() {
  const { next, isLoading, problem } = earlier.value;
  useEffect(() => {
    if (earlier.peek().next === undefined) loadEarlier();
  }, []);

  return (
    <nav class="atlas" aria-label="Recently answered">
      <div class="atlas-head">
        <h2 class="eyebrow">Newest first</h2>
      </div>
      {settledItems.value.map((item) => (
        <AnsweredRow key={item.key} item={item} />
      ))}
      {settledItems.value.length === 0 && isSearching.value && (
        <p class="atlas-empty">No recent answer matches.</p>
      )}
      {problem && <Callout tone="problem">{problem}</Callout>}
      {(next || problem) && (
        <Button tone="quiet" disabled={isLoading} onPress={loadEarlier}>
          Load earlier answers
        </Button>
      )}
    </nav>
  );
}

function gistOf(item: Item): string {
  const { answer, question } = item;
  if (item.status !== "answered" || !answer) return statusText(item);
  const chosen = answer.choices?.map((choice) => labelOf(question, choice)).join(", ");
  return (chosen || answer.value || answer.notes || statusText(item)).slice(0, 140);
}

function AnsweredRow({ item }: { item: Item }) {
  const record = items.get(item.key);
  const interaction = interactions.get(item.interactionId)?.value;
  const isCorrecting = useComputed(() => draftOf(item.key) !== null).value;
  return (
    <a
      class="row settled"
      href={hrefOfItem(item, "answered")}
      title={interaction && originText(interaction)}
      {...currentProps(useIsCurrent(item.key))}
    >
      <span class="row-text">{nameOf(item)}</span>
      <Ago time={item.updatedAt} brief />
      <span class="row-note">
        <span class="truncated">{gistOf(item)}</span>
        {isCorrecting && <span class="badge accent">correcting</span>}
        {record && item.status !== "withdrawn" && !isCorrecting && <Delivery record={record} />}
      </span>
    </a>
  );
}
