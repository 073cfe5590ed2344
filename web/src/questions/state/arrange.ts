/** The order of the wall: by project, agent and lineage, or simply by time. */

import { nameOfProject, projectKey } from "../../kit/project-names";
import type { Agent, Interaction, Item } from "../../kit/wire";

export type Sort = "waiting" | "oldest" | "newest";

/** The pending items of one interaction. */
export interface Ask {
  interaction: Interaction;
  /** The order of arrival, which unlike the clock has no ties. */
  sequence: number;
  items: Item[];
  isWaiting: boolean;
  /** Whether it follows an ask that stands just above it. */
  isFollowUp?: boolean;
}

export interface Group {
  /** Null when sorted by time, where agents mix. */
  agent: Agent | null;
  asks: Ask[];
}

export interface Section {
  id: string;
  project: string | null;
  /** Set only where two projects share a name. */
  root: string | null;
  groups: Group[];
}

const byArrival = (one: Ask, other: Ask) =>
  Date.parse(one.interaction.createdAt) - Date.parse(other.interaction.createdAt) ||
  one.sequence - other.sequence;

export function arrange(asks: Ask[], sort: Sort): Section[] {
  if (asks.length === 0) return [];
  const oldestFirst = asks.toSorted(byArrival);
  if (sort !== "waiting") {
    const ordered = sort === "oldest" ? oldestFirst : oldestFirst.reverse();
    return [{ id: sort, project: null, root: null, groups: [{ agent: null, asks: ordered }] }];
  }

  // A group stands where its first member does, so this one order ranks every level.
  const urgent = oldestFirst.toSorted((one, other) => +other.isWaiting - +one.isWaiting);
  const keyOf = ({ interaction: { project } }: Ask) => project && projectKey(project.ref);
  return [...Map.groupBy(urgent, keyOf)].flatMap(([key, named]) =>
    splitByRoot(named).map(([root, members]) => ({
      id: JSON.stringify([key, root]),
      project: nameOfProject(members[0]?.interaction.project),
      root,
      groups: byAgent(members),
    })),
  );
}

export function itemsOf(groups: Group[]): Item[] {
  return groups.flatMap((group) => group.asks.flatMap((ask) => ask.items));
}

function splitByRoot(asks: Ask[]): [string | null, Ask[]][] {
  const roots = [...Map.groupBy(asks, (ask) => ask.interaction.project?.root ?? null)];
  return roots.filter(([root]) => root).length > 1 ? roots : [[null, asks]];
}

function byAgent(asks: Ask[]): Group[] {
  const agentOf = ({ interaction: { agent } }: Ask) => `${agent.host}/${agent.id}`;
  return [...Map.groupBy(asks, agentOf).values()].map((members) => ({
    agent: members[0]?.interaction.agent ?? null,
    asks: byLineage(members),
  }));
}

/** Keeps each chain of follow-ups together, oldest first. */
function byLineage(asks: Ask[]): Ask[] {
  const founders = new Map<string | null, Ask>();
  for (const ask of asks.toSorted(byArrival)) {
    const { interactionId, parentInteractionId } = ask.interaction;
    founders.set(interactionId, founders.get(parentInteractionId) ?? ask);
  }
  const chains = Map.groupBy(asks, (ask) => founders.get(ask.interaction.interactionId));
  return [...chains.values()].flatMap((chain) =>
    chain.sort(byArrival).map((ask, index) => ({ ...ask, isFollowUp: index > 0 })),
  );
}
