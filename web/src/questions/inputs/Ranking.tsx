import { ChevronDown, ChevronUp, GripVertical } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../kit/ui/Button";
import { Keys } from "../../kit/ui/Keys";
import type { Item } from "../../kit/wire";
import { labelOf, orderOf } from "../state/answer";
import { changeDraft, useDraftField } from "../state/drafts";
import { digitOf, useDigits } from "./digits";
import { OptionText } from "./OptionText";

const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** Ranks by dragging, by arrow keys on a row, or by typing the options' digits best first. */
export function Ranking({ item: { key, question } }: { item: Item }) {
  const order = orderOf(question, useDraftField(key, "choices"));
  const list = useRef<HTMLOListElement>(null);
  const typed = useRef<number[]>([]);
  const focused = useRef<Element | null>(null);
  const [dragged, setDragged] = useState<number | null>(null);
  const [announcement, announce] = useState("");

  const place = (choice: number, rank: number) => {
    if (rank < 0 || rank >= order.length) return;
    focused.current = document.activeElement;
    changeDraft(key, ({ choices }) => {
      const others = orderOf(question, choices).filter((other) => other !== choice);
      return { choices: others.toSpliced(rank, 0, choice) };
    });
    announce(`${labelOf(question, choice)} is now ${rank + 1} of ${order.length}`);
  };

  // Moving a row in the document takes the focus from it.
  useLayoutEffect(() => {
    if (focused.current instanceof HTMLElement) focused.current.focus({ preventScroll: true });
    focused.current = null;
  }, [order]);

  useDigits("Rank options, best first", (digit) => {
    const choice = digit - 1;
    if (!question.options[choice]) return;
    typed.current = typed.current.includes(choice) ? [choice] : [...typed.current, choice];
    place(choice, typed.current.length - 1);
  });

  const startDrag = (event: PointerEvent, choice: number) => {
    const target = event.target as Element;
    // A finger anywhere but on the grip scrolls.
    const mayDrag = event.pointerType === "mouse" || target.closest(".grip");
    if (event.button !== 0 || !mayDrag || target.closest(".icon-button, a")) return;
    list.current?.setPointerCapture(event.pointerId);
    setDragged(choice);
  };

  const drag = (event: PointerEvent) => {
    if (dragged === null) return;
    const rank = [...(list.current?.children ?? [])]
      .filter((_, index) => order[index] !== dragged)
      .map((row) => row.getBoundingClientRect())
      .filter((box) => box.top + box.height / 2 < event.clientY).length;
    if (order[rank] !== dragged) place(dragged, rank);
  };

  return (
    <div>
      <p class="eyebrow">Best first: drag, or type the keys in order</p>
      <ol
        ref={list}
        class="options ranking"
        aria-label="Ranking"
        onPointerMove={drag}
        onLostPointerCapture={() => setDragged(null)}
      >
        {order.map((choice, rank) => {
          const label = labelOf(question, choice);
          const digit = digitOf(choice);
          const onKeyDown = (event: KeyboardEvent) => {
            const direction = ARROWS[event.key];
            if (!direction) return;
            event.preventDefault();
            place(choice, rank + direction);
          };
          return (
            <li
              key={choice}
              class={choice === dragged ? "option dragged" : "option"}
              onPointerDown={(event) => startDrag(event, choice)}
              onKeyDown={onKeyDown}
            >
              <span class="grip" data-rank={rank + 1}>
                <GripVertical />
              </span>
              <OptionText question={question} choice={choice} />
              <IconButton
                icon={ChevronUp}
                label={`Move ${label} up`}
                onPress={() => place(choice, rank - 1)}
              />
              <IconButton
                icon={ChevronDown}
                label={`Move ${label} down`}
                onPress={() => place(choice, rank + 1)}
              />
              {digit && <Keys keys={digit} />}
            </li>
          );
        })}
      </ol>
      <p class="spoken-only" aria-live="polite">
        {announcement}
      </p>
    </div>
  );
}
