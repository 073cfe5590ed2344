import "./code.css";
import { useCallback, useMemo } from "preact/hooks";
import { CopyButton } from "../ui/Copy";
import { Gradual } from "../ui/Gradual";
import { useLoaded } from "../use-loaded";
import { lineAttributes, splitLines } from "./lines";

// Some grammars take quadratic time, so a block or line beyond these stays plain.
const HIGHLIGHTED_CHARS = 30_000;
const HIGHLIGHTED_LINE_CHARS = 1_000;

interface CodeProps {
  source: string;
  language: string;
  firstLine: number;
}

export function Code({ source, language, firstLine }: CodeProps) {
  const lines = useMemo(() => splitLines(source), [source]);
  const isHighlighted =
    language !== "" &&
    source.length <= HIGHLIGHTED_CHARS &&
    lines.every((line) => line.length <= HIGHLIGHTED_LINE_CHARS);

  const load = useCallback(
    async () => (await import("./highlight")).highlight(source, language),
    [source, language],
  );
  const spans = useLoaded(isHighlighted ? load : null).value;

  const drawLine = useCallback(
    (line: string, index: number) => (
      <div class="code-line" {...lineAttributes(firstLine + index)}>
        {spans?.[index]?.map(({ text, scope }, position) => (
          <span key={position} class={scope}>
            {text}
          </span>
        )) ?? line}
      </div>
    ),
    [spans, firstLine],
  );

  return (
    <div class="code">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines must scroll by keyboard */}
      <div class="code-lines" tabIndex={0}>
        <Gradual entries={lines} render={drawLine} inBlocks />
      </div>
      <CopyButton text={source} label="Copy code" />
    </div>
  );
}
