import { useComputed } from "@preact/signals";
import { CornerDownRight, FileDiff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { interactions, items } from "../../kit/records";
import { CommandButton } from "../../kit/ui/Button";
import { useLoaded } from "../../kit/use-loaded";
import { useVisitState } from "../../kit/visits";
import type { Interaction, Item } from "../../kit/wire";
import { loadInteraction } from "../state/loading";
import { hrefOfItem } from "../state/selection";
import { Comparison } from "./Comparison";

interface RevisionProps {
  item: Item;
  interaction: Interaction;
  /** The description, for which its changes can stand in. */
  children?: ComponentChildren;
}

function descriptionOf(item: Item): string | null {
  const shared = interactions.peek(item.interactionId)?.value.evidence;
  return item.question.evidence.description ?? shared?.description ?? null;
}

export function Revision({ item, interaction, children }: RevisionProps) {
  const parentId = interaction.parentInteractionId;
  if (!parentId) return <>{children}</>;
  return (
    <FollowUp item={item} parentId={parentId}>
      {children}
    </FollowUp>
  );
}

function FollowUp(props: { item: Item; parentId: string; children: ComponentChildren }) {
  const { item, parentId, children } = props;
  const { error } = useLoaded(useCallback(() => loadInteraction(parentId), [parentId]));
  const parent = useComputed(() => {
    const earlier = items
      .values()
      .map((record) => record.value)
      .filter((other) => other.interactionId === parentId);
    const sameId = earlier.find((other) => other.id === item.id);
    return sameId ?? earlier.find((other) => other.position === item.position) ?? earlier[0];
  }).value;

  const [showsChanges, setShowsChanges] = useVisitState("changes", false);
  const [oldText, newText] = [parent && descriptionOf(parent), descriptionOf(item)];
  const isComparable = Boolean(oldText && newText);
  const toggle = useCommand({
    label: "Show or hide changes",
    group: "Answer",
    keys: ["d"],
    available: () => isComparable,
    run: () => setShowsChanges(!showsChanges),
  });

  return (
    <>
      <div class="revision">
        <CornerDownRight />
        <span class="truncated">
          Follows{" "}
          {parent ? (
            <a href={hrefOfItem(parent)}>{parent.question.prompt}</a>
          ) : (
            `an earlier question${error ? " that could not be loaded" : ""}`
          )}
        </span>
        {isComparable && (
          <CommandButton command={toggle}>
            <FileDiff /> {showsChanges ? "Hide changes" : "Show changes"}
          </CommandButton>
        )}
      </div>
      {showsChanges && oldText && newText ? (
        <Comparison oldText={oldText} newText={newText} />
      ) : (
        children
      )}
    </>
  );
}
