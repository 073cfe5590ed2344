import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/ui/Button";
import { Phrase } from "../../kit/ui/Phrase";
import { useVisitState } from "../../kit/visits";

const LONG_CHARS = 160;

/** The question. Where the layout cuts it short, it says so. */
export function Prompt({ text }: { text: string }) {
  const ref = useRef<HTMLHeadingElement>(null);
  const [isCut, setCut] = useState(false);
  const [isWhole, setWhole] = useVisitState("whole prompt", false);
  const isLong = text.length > LONG_CHARS;

  useLayoutEffect(() => {
    const heading = ref.current;
    if (!heading) return;
    const observer = new ResizeObserver(() => {
      const canScroll = getComputedStyle(heading).overflowY === "auto";
      setCut(canScroll && heading.scrollHeight > heading.clientHeight + 2);
    });
    observer.observe(heading);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <h1
        ref={ref}
        id="prompt"
        class={[isLong && "long", isWhole && "whole"].filter(Boolean).join(" ")}
        tabIndex={isLong || isCut ? 0 : undefined}
      >
        <Phrase text={text} />
      </h1>
      {(isCut || isWhole) && (
        <Button onPress={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show the whole question"}
        </Button>
      )}
    </>
  );
}
