import "./reading.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Heading } from "../../kit/markdown/parse";
import { revealLine } from "./passage";

const MOST_HEADINGS = 200;
// A heading this close under the question counts as reached.
const REACH_PX = 48;

export function Outline({ headings }: { headings: Heading[] }) {
  const ref = useRef<HTMLElement>(null);
  const jumpedTo = useRef<number | undefined>(undefined);
  const [reached, setReached] = useState(0);
  const listed = headings.filter(({ depth }) => depth < 3).slice(0, MOST_HEADINGS);
  const current = listed.findLast(({ line }) => line <= reached) ?? listed[0];

  useEffect(() => {
    const card = ref.current?.closest("article");
    const stage = card?.parentElement;
    if (!card || !stage) return;
    const follow = () => {
      if (stage.scrollTop === jumpedTo.current) return;
      jumpedTo.current = undefined;
      setReached(lastLineReached(card));
    };
    stage.addEventListener("scroll", follow, { passive: true });
    return () => stage.removeEventListener("scroll", follow);
  }, []);

  // The last headings cannot scroll to the top, so a jump says for itself where it led.
  const jump = (line: number) => {
    revealLine(line, "start");
    jumpedTo.current = ref.current?.closest(".stage")?.scrollTop;
    setReached(line);
  };

  return (
    <nav ref={ref} class="outline" aria-label="Outline">
      <p class="eyebrow">Outline</p>
      <ol>
        {listed.map((heading) => (
          <li key={heading.line}>
            <button
              type="button"
              class="truncated"
              data-depth={heading.depth}
              aria-current={heading === current ? "location" : undefined}
              onClick={() => jump(heading.line)}
            >
              {heading.text || "Untitled"}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function lastLineReached(card: Element): number {
  const edge = (card.querySelector("header")?.getBoundingClientRect().bottom ?? 0) + REACH_PX;
  const drawn = [...card.querySelectorAll<HTMLElement>(".main :is(h2, h3, h4)[data-line]")];
  const unreached = drawn.findIndex((heading) => heading.getBoundingClientRect().top > edge);
  return Number((unreached < 0 ? drawn.at(-1) : drawn[unreached - 1])?.dataset.line ?? 0);
}
