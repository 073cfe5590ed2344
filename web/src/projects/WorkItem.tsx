import { ArrowLeft, Check, CircleSlash, Hand } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { messageOf } from "../kit/api";
import { notify } from "../kit/notices";
import { interactions, isPending, items } from "../kit/records";
import { hrefOf } from "../kit/router";
import { Gradual } from "../kit/ui/Gradual";
import { Keys } from "../kit/ui/Keys";
import type { Item, Node } from "../kit/wire";
import { currentProps, nameOf, StateDot, useIsCurrent } from "../questions/atlas/Rows";
import { agentText } from "../questions/card/Origin";
import { Wall } from "../questions/QuestionsView";
import type { Ask } from "../questions/state/arrange";
import { loadInteraction } from "../questions/state/loading";
import { projectHolds } from "../questions/state/scope";
import { hrefOfItem } from "../questions/state/selection";
import { sections } from "../questions/state/wall";
import { hrefOfNode, type Tree } from "./nodes";
import { UP_KEY, useUpCommand } from "./up";

interface WorkItemProps {
  tree: Tree;
  /** A project may be removed while one of its questions is being answered. */
  node?: Node;
  interactionId: string;
}

/** One piece of work on the wall's own card, among the project's other pending work. */
export function WorkItem({ tree, node, interactionId }: WorkItemProps) {
  const back = node ? hrefOfNode(node) : hrefOf("projects");
  useUpCommand(back);
  useLayoutEffect(() => {
    projectHolds.value = (interaction) => node !== undefined && tree.holds(node, interaction);
  }, [tree, node]);
  useEffect(() => loadSettledItems(interactionId), [interactionId]);

  const asks = sections.value.flatMap(({ groups }) => groups.flatMap((group) => group.asks));
  const list = (
    <nav class="atlas" aria-label="Work in this project">
      <a class="row project-back" href={back}>
        <ArrowLeft />
        <span class="truncated">{node?.label ?? "Projects"}</span>
        <Keys keys={UP_KEY} />
      </a>
      <Gradual entries={asks} render={drawAsk} />
    </nav>
  );
  return <Wall list={list} />;
}

/** The live socket leaves out items that were settled long ago. The stage loads a wholly old ask. */
function loadSettledItems(id: string): void {
  const known = items.values().filter(({ value }) => value.interactionId === id).length;
  if (known >= (interactions.peek(id)?.value.itemCount ?? 0)) return;
  loadInteraction(id).catch((error) => notify(`Some questions are missing. ${messageOf(error)}`));
}

function drawAsk({ interaction, items, isWaiting }: Ask) {
  const { id, title } = interaction;
  return (
    <div key={id} class="atlas-project">
      <h2 class="project-ask">
        <span class="truncated">{title ?? agentText(interaction)}</span>
        {isWaiting && <span class="waiting">waiting</span>}
      </h2>
      <Gradual entries={items} render={drawItem} />
    </div>
  );
}

function drawItem(item: Item) {
  return <QuestionRow key={item.key} item={item} />;
}

function QuestionRow({ item }: { item: Item }) {
  const Settled = { answered: Check, held: Hand }[item.status as string] ?? CircleSlash;
  return (
    <a class="row" href={hrefOfItem(item)} {...currentProps(useIsCurrent(item.key))}>
      {isPending(item) ? (
        <StateDot itemKey={item.key} />
      ) : (
        <Settled class="project-settled" role="img" aria-label={item.status} />
      )}
      <span class="row-text">{nameOf(item)}</span>
    </a>
  );
}
