import "./diff.css";
import { useCallback, useMemo } from "preact/hooks";
import { counted } from "../text";
import { Gradual } from "../ui/Gradual";
import { useLoaded } from "../use-loaded";
import { type DiffLine, foldUnchanged, parseDiff } from "./diff-lines";
import type { Span } from "./highlight";
import { lineAttributes } from "./lines";
import { isCheapToHighlight, Spans } from "./Spans";

const SIGNS: Partial<Record<DiffLine["kind"], string>> = { added: "+", removed: "-" };

/** A patch, as an agent wrote it. */
export function UnifiedDiff({ source, firstLine }: { source: string; firstLine: number }) {
  const lines = useMemo(() => parseDiff(source, firstLine), [source, firstLine]);
  const isNumbered = lines.some(isPlaced);
  const isHighlighted =
    lines.some(({ kind }) => kind === "file") && isCheapToHighlight(lines.map(({ text }) => text));

  const load = useCallback(
    async () => (await import("./highlight-diff")).highlightDiff(lines),
    [lines],
  );
  const coloured = useLoaded(isHighlighted ? load : null).value;
  const draw = useCallback((line: DiffLine) => drawLine(line, coloured?.get(line)), [coloured]);

  return (
    <div class={isNumbered ? "diff numbered" : "diff"}>
      <Gradual entries={lines} render={draw} inBlocks />
    </div>
  );
}

/** Two whole texts compared, with what lies far from any change folded away. */
export function FoldedDiff({ lines }: { lines: DiffLine[] }) {
  const entries = useMemo(() => foldUnchanged(lines), [lines]);
  return (
    <div class={lines.some(isPlaced) ? "diff numbered" : "diff"}>
      <Gradual entries={entries} render={drawLineOrFold} inBlocks />
    </div>
  );
}

function isPlaced({ before, after }: DiffLine): boolean {
  return Boolean(before || after);
}

function drawLineOrFold(entry: DiffLine | DiffLine[]) {
  if (!Array.isArray(entry)) return drawLine(entry);
  return (
    <details class="diff-fold">
      <summary>{counted(entry.length, "unchanged line")}</summary>
      <Gradual entries={entry} render={drawLineOrFold} inBlocks />
    </details>
  );
}

/** Numbers and signs are drawn by CSS, so that a copied or quoted passage holds only its text. */
function drawLine(
  { kind, text, line, before, after, changed }: DiffLine,
  spans: Span[] = [{ text }],
) {
  const Text = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  return (
    <div class={`diff-line ${kind}`} data-sign={SIGNS[kind]} {...lineAttributes(line)}>
      <span class="diff-gutter" data-before={before} data-after={after} />
      <Text class="diff-text" data-sign={SIGNS[kind]}>
        <Spans spans={spans} end={changed?.[0]} />
        {changed && (
          <mark>
            <Spans spans={spans} start={changed[0]} end={changed[1]} />
          </mark>
        )}
        {changed && <Spans spans={spans} start={changed[1]} />}
      </Text>
    </div>
  );
}
