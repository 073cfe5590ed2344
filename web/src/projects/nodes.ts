/** The projects as a tree, and the pending work in each. */

import { computed } from "@preact/signals";
import { Boxes, CircleDashed, Folder, FolderSearch, type LucideIcon } from "lucide-preact";
import { hrefOf } from "../kit/router";
import type { Approval, Interaction, Node, Project } from "../kit/wire";
import type { Ask } from "../questions/state/arrange";
import { asksOf, pendingApprovals, pendingItems } from "../questions/state/wall";
import { isAbout } from "./approvals";

export const ICONS: Record<Node["kind"], LucideIcon> = {
  group: Boxes,
  surface: Folder,
  seen: FolderSearch,
  unassigned: CircleDashed,
};

export function hrefOfNode({ kind, id }: Node, ...work: string[]): string {
  return hrefOf("projects", kind, id, ...work);
}

const pendingAsks = computed(() => asksOf(pendingItems.value));

function placeOf(project: Project | null): string {
  return JSON.stringify([project?.ref, project?.root]);
}

export class Tree {
  readonly #byName: Map<string, Node>;
  /** The daemon decides whose a place is. Matching asks against those needs no request. */
  readonly #byPlace = new Map<string, Node[]>();
  readonly #byInteraction = new Map<string, Node[]>();

  readonly #pending = computed(() => {
    const byNode = new Map<Node, Ask[]>();
    for (const ask of pendingAsks.value) {
      for (const node of this.#ownersOf(ask.interaction)) append(byNode, node, ask);
    }
    return byNode;
  });

  constructor(
    readonly nodes: Node[],
    private readonly hasUnassignedWork: boolean,
  ) {
    this.#byName = new Map(nodes.map((node) => [`${node.kind} ${node.id}`, node]));
    for (const node of nodes) {
      for (const place of node.places) append(this.#byPlace, placeOf(place), node);
      for (const id of node.interactionIds) append(this.#byInteraction, id, node);
    }
  }

  find(kind?: string, id?: string): Node | undefined {
    return this.#byName.get(`${kind} ${id}`);
  }

  ofKind(...kinds: Node["kind"][]): Node[] {
    return this.nodes.filter(({ kind }) => kinds.includes(kind));
  }

  membersOf({ members }: Node): Node[] {
    return members.flatMap((id) => this.find("surface", id) ?? this.find("group", id) ?? []);
  }

  /** The groups and registered projects that no group holds. */
  get tops(): Node[] {
    const held = new Set(this.nodes.flatMap((node) => this.membersOf(node)));
    return this.ofKind("group", "surface").filter((node) => !held.has(node));
  }

  /** What is not registered. "No project" is among it once it holds something. */
  get others(): Node[] {
    const isUsed = (node: Node) =>
      this.hasUnassignedWork || this.openCount(node) + this.approvalsIn(node).length > 0;
    return [...this.ofKind("seen"), ...this.ofKind("unassigned").filter(isUsed)];
  }

  /** The groups above a node, outermost first. Of several that hold it, the first. */
  ancestorsOf(node: Node, below: Node[] = []): Node[] {
    const parent = this.nodes.find((each) => this.membersOf(each).includes(node));
    return parent && !below.includes(parent) ? this.ancestorsOf(parent, [parent, ...below]) : below;
  }

  holds(node: Node, interaction: Interaction): boolean {
    return this.#ownersOf(interaction).has(node);
  }

  pendingIn(node: Node): Ask[] {
    return this.#pending.value.get(node) ?? [];
  }

  /** A group has those of everything beneath it. */
  approvalsIn(node: Node): Approval[] {
    const within = new Set([node]);
    for (const each of within) for (const member of this.membersOf(each)) within.add(member);
    return pendingApprovals.value
      .map(({ value }) => value)
      .filter((approval) => [...within].some((each) => isAbout(each, approval)));
  }

  openCount(node: Node): number {
    return this.pendingIn(node).reduce((sum, ask) => sum + ask.items.length, 0);
  }

  #ownersOf({ project, interactionId }: Interaction): Set<Node> {
    const owners = [
      ...(this.#byPlace.get(placeOf(project)) ?? []),
      ...(this.#byInteraction.get(interactionId) ?? []),
    ];
    return new Set(owners.length > 0 ? owners : this.ofKind("unassigned"));
  }
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
