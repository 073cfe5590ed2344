import { computed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { cards, followCards, problem } from "../bulletin/state/cards";
import { projectName } from "../kit/project-names";
import { useReply } from "../kit/use-reply";
import type { Node, Overview, ThreadPage } from "../kit/wire";
import { treeChanges } from "./changes";
import { Tree } from "./nodes";

const UNASSIGNED = { kind: "unassigned", id: "none" };

/** A name for each project that has ideas, by its key. */
const withIdeas = computed(() => {
  const kept = [...(cards.value?.values() ?? [])].filter(({ status }) => status !== "pruned");
  return new Map(kept.map(({ project, projectRef }) => [project, projectName(projectRef)]));
});

/** The daemon's projects, and those that only the bulletin knows, which may arrive later. */
export function useTree() {
  const reply = useReply<Overview>("/api/projects", {}, treeChanges);
  const unassigned = useReply<ThreadPage>("/api/projects/threads", UNASSIGNED, treeChanges);
  const { live = [], archived = [] } = unassigned.value ?? {};
  // If that cannot be told, the way to it stays open.
  const hasWork = live.length + archived.length > 0 || unassigned.problem !== undefined;
  useEffect(followCards, []);
  const [nodes, names] = [reply.value?.nodes, withIdeas.value];
  const tree = useMemo(
    () => nodes && new Tree(joined(nodes, names), hasWork),
    [nodes, names, hasWork],
  );
  return { reply, tree, isComplete: cards.value !== null || problem.value !== null };
}

function joined(nodes: Node[], names: Map<string, string>): Node[] {
  const known = new Set(nodes.flatMap(({ refs }) => refs));
  const added = [...names]
    .filter(([key]) => !known.has(key))
    .map(([key, label]) => seenNode(key, label));
  return nodes.toSpliced(
    nodes.findIndex(({ kind }) => kind === "unassigned"),
    0,
    ...added,
  );
}

function seenNode(key: string, label: string): Node {
  const empty = { members: [], missing: [], surfaces: [], places: [], interactionIds: [] };
  return { kind: "seen", id: key, label, root: null, readable: true, refs: [key], ...empty };
}
