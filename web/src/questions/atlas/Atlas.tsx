import "./atlas.css";
import "./entries.css";
import { useMemo } from "preact/hooks";
import { ApprovalRows } from "../approvals/ApprovalRows";
import { type Group, itemsOf, type Section, type Sort } from "../state/arrange";
import { isSearching } from "../state/search";
import { pendingItems, sections, sort, wallItems } from "../state/wall";
import { Marks } from "./Marks";
import { AskRows } from "./Rows";

// About two screens of names.
const MOST_NAMES = 40;

export const SORTS: Record<Sort, string> = {
  waiting: "Waiting first",
  oldest: "Oldest first",
  newest: "Newest first",
};

/** The map of everything pending. */
export function Atlas() {
  const shown = wallItems.value.length;
  const total = pendingItems.value.length.toLocaleString("en");
  return (
    <nav class="atlas" aria-label="Atlas">
      <div class="atlas-head">
        <span class="eyebrow" role="status">
          {isSearching.value ? `${shown.toLocaleString("en")} of ${total}` : total} open
        </span>
        <select
          aria-label="Sort"
          value={sort.value}
          onChange={({ currentTarget }) => {
            sort.value = currentTarget.value as Sort;
          }}
        >
          {Object.entries(SORTS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <ApprovalRows />
      {sections.value.map((section) => (
        <Project key={section.id} section={section} isCompact={shown > MOST_NAMES} />
      ))}
      {shown === 0 && isSearching.value && <p class="atlas-empty">No open question matches.</p>}
    </nav>
  );
}

function Project({ section, isCompact }: { section: Section; isCompact: boolean }) {
  const count = useMemo(() => itemsOf(section.groups).length, [section]);
  return (
    <div class="atlas-project">
      {section.project && (
        <h2>
          <span class="truncated">{section.project}</span>
          <span class="atlas-count">{count.toLocaleString("en")}</span>
        </h2>
      )}
      {section.root && <p class="atlas-root">{section.root}</p>}
      {section.groups.map((group) => (
        <AgentGroup key={group.agent?.id} group={group} isCompact={isCompact} />
      ))}
    </div>
  );
}

function AgentGroup({ group, isCompact }: { group: Group; isCompact: boolean }) {
  const { agent, asks } = group;
  const members = useMemo(() => itemsOf([group]), [group]);
  return (
    <>
      {agent && (
        <h3>
          <span class="truncated">
            {agent.client} · {agent.name}
          </span>
          {asks.some((ask) => ask.isWaiting) && <span class="waiting">waiting</span>}
        </h3>
      )}
      {isCompact ? (
        <Marks members={members} />
      ) : (
        asks.map((ask) => <AskRows key={ask.interaction.id} ask={ask} showsOrigin={!agent} />)
      )}
    </>
  );
}
