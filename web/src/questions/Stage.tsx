import { CircleCheck, FileQuestion, History, SearchX } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { messageOf } from "../kit/api";
import { interactions, isPending, items } from "../kit/records";
import { hrefOf, route } from "../kit/router";
import { Loading, Placeholder } from "../kit/ui/Placeholder";
import { useLoaded } from "../kit/use-loaded";
import { ApprovalStage } from "./approvals/ApprovalStage";
import { Card } from "./card/Card";
import { EmptyWall } from "./EmptyWall";
import { loadInteraction } from "./state/loading";
import { cardRoute, isInProject } from "./state/scope";
import { isSearching } from "./state/search";
import { currentId, isOnAnswered } from "./state/selection";
import { pendingCount, wallItems } from "./state/wall";

/** The scrolling pane of the current card. Each card gets a new one, and so starts at its top. */
export function Stage() {
  return (
    <div class="stage" key={route.value.join("\n")}>
      <Shown />
    </div>
  );
}

function Shown() {
  const { view, id: named } = cardRoute.value;
  const id = currentId.value;
  if (!named) return <NothingChosen />;
  if (view[0] === "approvals") return <ApprovalStage id={named} />;

  const record = id === null ? undefined : items.get(id);
  const interaction = interactions.get(named)?.value;
  if (!record || !interaction) return <OldItem interactionId={named} />;
  return (
    <>
      {!isPending(record.value) && <AllClear />}
      <Card key={record.id} record={record} interaction={interaction} />
    </>
  );
}

function AllClear() {
  if (isInProject.value) {
    if (wallItems.value.some(isPending)) return null;
    return (
      <p class="all-clear">
        <CircleCheck /> Nothing in this project is waiting.{" "}
        <a href={hrefOf(...cardRoute.value.view)}>Back to its overview</a>
      </p>
    );
  }
  if (pendingCount.value > 0 || isOnAnswered.value) return null;
  return (
    <p class="all-clear">
      <CircleCheck /> All clear. The next question will appear here.
    </p>
  );
}

function NothingChosen() {
  if (isSearching.value) return <Placeholder icon={SearchX} title="Nothing matches" />;
  if (!isOnAnswered.value) return <EmptyWall />;
  return (
    <Placeholder icon={History} title="Nothing answered yet">
      <p>What you answer or hold is listed here, where you can correct it.</p>
    </Placeholder>
  );
}

function BackToWall() {
  return <a href={hrefOf("questions")}>Back to the questions</a>;
}

function OldItem({ interactionId }: { interactionId: string }) {
  const { value: isLoaded, error } = useLoaded(
    useCallback(() => loadInteraction(interactionId).then(() => true), [interactionId]),
  );
  if (!isLoaded && !error) return <Loading />;
  return (
    <Placeholder icon={FileQuestion} title="This question cannot be shown">
      <p>{error ? messageOf(error) : "Its interaction has no such item."}</p>
      <BackToWall />
    </Placeholder>
  );
}
