import { useComputed } from "@preact/signals";
import { CornerDownRight, FileDiff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { FoldedDiff } from "../../kit/markdown/Diff";
import { interactions, items } from "../../kit/records";
import { counted } from "../../kit/text";
import { CommandButton } from "../../kit/ui/Button";
import { Callout } from "../../kit/ui/Callout";
import { Loading } from "../../kit/ui/Placeholder";
import { useLoaded } from "../../kit/use-loaded";
import type { Interaction, Item } from "../../kit/wire";
import { loadInteraction } from "../state/loading";
import { hrefOfItem } from "../state/selection";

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

  const [showsChanges, setShowsChanges] = useState(false);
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
        <Changes oldText={oldText} newText={newText} />
      ) : (
        children
      )}
    </>
  );
}

function Changes({ oldText, newText }: { oldText: string; newText: string }) {
  const { value: lines, error } = useLoaded(
    useCallback(
      async () => (await import("./changes")).changesBetween(oldText, newText),
      [oldText, newText],
    ),
  );
  if (error) return <Callout tone="problem">The comparison could not be loaded.</Callout>;
  if (!lines) return <Loading />;
  const count = (kind: string) => lines.filter((line) => line.kind === kind).length;
  return (
    <>
      <p class="eyebrow changes-count">
        {counted(count("added"), "line")} added, {count("removed")} removed
      </p>
      <FoldedDiff lines={lines} />
    </>
  );
}
