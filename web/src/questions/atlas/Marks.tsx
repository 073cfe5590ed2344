import { useMemo } from "preact/hooks";
import type { Item } from "../../kit/wire";
import { currentId, hrefOfItem } from "../state/selection";
import { currentProps, nameOf, StateDot, useIsCurrent } from "./Rows";

// Twelve rows. More marks than this tell the eye nothing, and ten thousand would cost a lot.
const PAGE = 120;

/** One agent's items as marks: the page of them that holds the current card, or the first. */
export function Marks({ members }: { members: Item[] }) {
  const hasPages = members.length > PAGE;
  const current = hasPages ? currentId.value : null;
  const index = useMemo(() => members.findIndex(({ key }) => key === current), [members, current]);
  const start = Math.floor(Math.max(index, 0) / PAGE) * PAGE;
  const [before, after] = [members[start - 1], members[start + PAGE]];

  return (
    <div class="marks">
      {before && <Turn to={before} text={`${start.toLocaleString("en")} before`} />}
      {members.slice(start, start + PAGE).map((item) => (
        <Mark key={item.key} item={item} />
      ))}
      {after && (
        <Turn to={after} text={`${(members.length - start - PAGE).toLocaleString("en")} more`} />
      )}
    </div>
  );
}

function Mark({ item }: { item: Item }) {
  const name = nameOf(item);
  return (
    <a class="mark" href={hrefOfItem(item)} title={name} {...currentProps(useIsCurrent(item.key))}>
      <StateDot itemKey={item.key} name={name} />
    </a>
  );
}

function Turn({ to, text }: { to: Item; text: string }) {
  return (
    <a class="marks-turn" href={hrefOfItem(to)}>
      {text}
    </a>
  );
}
