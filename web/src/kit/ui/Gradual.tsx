import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

const SLICE = 200;

interface GradualProps<Entry> {
  entries: readonly Entry[];
  /** Keep its identity stable, or every slice is drawn again. */
  render: (entry: Entry, index: number) => ComponentChildren;
  /** Wraps later slices in a block that the browser lays out only near the viewport. */
  inBlocks?: boolean;
}

/** Draws a list of any length a slice at a time, so that the page answers keys in between. */
export function Gradual<Entry>(props: GradualProps<Entry>) {
  const total = Math.ceil(props.entries.length / SLICE);
  const [shown, setShown] = useState(1);

  useEffect(() => {
    if (shown >= total) return;
    const timer = setTimeout(() => setShown(shown + 1));
    return () => clearTimeout(timer);
  }, [shown, total]);

  const starts = Array.from({ length: Math.min(shown, total) }, (_, index) => index * SLICE);
  return (
    <>
      {starts.map((start) => (
        <Slice key={start} start={start} {...props} />
      ))}
    </>
  );
}

function Slice<Entry>({
  entries,
  render,
  inBlocks,
  start,
}: GradualProps<Entry> & { start: number }) {
  return useMemo(() => {
    const drawn = entries
      .slice(start, start + SLICE)
      .map((entry, index) => render(entry, start + index));
    return inBlocks && start > 0 ? <div class="slice">{drawn}</div> : drawn;
  }, [entries, render, inBlocks, start]);
}
