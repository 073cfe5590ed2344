import { useLayoutEffect, useRef } from "preact/hooks";
import { recordHref } from "../../kit/citations/href";
import { useCommand } from "../../kit/commands";
import { isTextField } from "../../kit/keys";
import { navigate } from "../../kit/router";
import type { Reply } from "../../kit/use-reply";
import { useVisitState } from "../../kit/visits";
import type { SearchPage } from "../../kit/wire";

export interface Selection {
  /** The ref of the result that Enter opens. */
  selected: string | undefined;
  select: (ref: string) => void;
  step: (direction: 1 | -1) => void;
  open: () => void;
}

export function useSelection({ value, isCurrent }: Reply<SearchPage>): Selection {
  const refs = value?.records.map(({ ref }) => ref) ?? [];
  const [chosen, select] = useVisitState("selected", "");
  const index = Math.max(0, refs.indexOf(chosen));
  const selected = refs[index];

  const step = (direction: 1 | -1) => {
    const next = refs[index + direction] ?? selected;
    if (next === undefined) return;
    select(next);
    const link = document.querySelectorAll<HTMLElement>(".hit")[refs.indexOf(next)];
    if (!isTextField(document.activeElement)) link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "nearest" });
  };

  // Enter may come before the results of the last letter, and is meant for those.
  const enteredAt = useRef<string | null>(null);
  const open = () => {
    enteredAt.current = isCurrent ? null : location.hash;
    if (!isCurrent || selected === undefined) return;
    select(selected);
    navigate(recordHref(selected));
  };
  useLayoutEffect(() => {
    if (isCurrent && enteredAt.current === location.hash) open();
    else if (isCurrent) enteredAt.current = null;
  });

  const group = "History";
  useCommand({ label: "Next result", group, keys: ["j"], repeats: true, run: () => step(1) });
  useCommand({ label: "Previous result", group, keys: ["k"], repeats: true, run: () => step(-1) });
  useCommand({ label: "Open the result", group, keys: ["o"], run: open });

  return { selected, select, step, open };
}
