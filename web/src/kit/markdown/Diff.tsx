import "./diff.css";
import { useMemo } from "preact/hooks";
import { Gradual } from "../ui/Gradual";
import { type DiffLine, parseDiff } from "./diff-lines";
import { lineAttributes } from "./lines";

const SIGNS: Partial<Record<DiffLine["kind"], string>> = { added: "+", removed: "-" };

export function UnifiedDiff({ source, firstLine }: { source: string; firstLine: number }) {
  const lines = useMemo(() => parseDiff(source, firstLine), [source, firstLine]);
  return <Diff lines={lines} />;
}

export function Diff({ lines }: { lines: DiffLine[] }) {
  const isNumbered = lines.some((line) => line.before || line.after);
  return (
    <div class={isNumbered ? "diff numbered" : "diff"}>
      <Gradual entries={lines} render={drawLine} inBlocks />
    </div>
  );
}

/** Numbers and signs are drawn by CSS, so that a copied or quoted passage holds only its text. */
function drawLine({ kind, text, line, before, after, changed }: DiffLine) {
  const Text = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  return (
    <div class={`diff-line ${kind}`} data-sign={SIGNS[kind]} {...lineAttributes(line)}>
      <span class="diff-gutter" data-before={before} data-after={after} />
      <Text class="diff-text" data-sign={SIGNS[kind]}>
        {changed ? text.slice(0, changed[0]) : text}
        {changed && <mark>{text.slice(...changed)}</mark>}
        {changed && text.slice(changed[1])}
      </Text>
    </div>
  );
}
