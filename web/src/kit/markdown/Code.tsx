import "./code.css";
import { useCallback, useMemo } from "preact/hooks";
import { CopyButton } from "../ui/Copy";
import { Gradual } from "../ui/Gradual";
import { useLoaded } from "../use-loaded";
import { lineAttributes, splitLines } from "./lines";
import { isCheapToHighlight, Spans } from "./Spans";

interface CodeProps {
  source: string;
  language: string;
  firstLine: number;
}

export function Code({ source, language, firstLine }: CodeProps) {
  const lines = useMemo(() => splitLines(source), [source]);
  const isHighlighted = language !== "" && isCheapToHighlight(lines);

  const load = useCallback(
    async () => (await import("./highlight")).highlight(source, language),
    [source, language],
  );
  const spans = useLoaded(isHighlighted ? load : null).value;

  const drawLine = useCallback(
    (line: string, index: number) => (
      <div class="code-line" {...lineAttributes(firstLine + index)}>
        {spans?.[index] ? <Spans spans={spans[index]} /> : line}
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
