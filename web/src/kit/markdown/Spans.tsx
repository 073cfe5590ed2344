import type { Span } from "./highlight";

// Some grammars take quadratic time, so a block or line beyond these stays plain.
const HIGHLIGHTED_CHARS = 30_000;
const HIGHLIGHTED_LINE_CHARS = 1_000;

export function isCheapToHighlight(lines: string[]): boolean {
  const total = lines.reduce((sum, line) => sum + line.length + 1, 0);
  return total <= HIGHLIGHTED_CHARS && lines.every((line) => line.length <= HIGHLIGHTED_LINE_CHARS);
}

interface SpansProps {
  spans: Span[];
  start?: number;
  end?: number;
}

/** A coloured line, or its characters from `start` to `end`. */
export function Spans({ spans, start = 0, end = Infinity }: SpansProps) {
  let offset = 0;
  const drawn = spans.map(({ text, scope }, position) => {
    const part = text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += text.length;
    if (!part || !scope) return part;
    return (
      <span key={position} class={scope}>
        {part}
      </span>
    );
  });
  return <>{drawn}</>;
}
