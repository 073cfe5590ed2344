/** Loaded on first use, with the diff library. */

import { diffArrays } from "diff";
import { type DiffLine, markChanges } from "../../kit/markdown/diff-lines";
import { splitLines } from "../../kit/markdown/lines";

const TIMEOUT_MS = 500;

/** Every line of both texts. If they are too unlike to compare in time, all of it has changed. */
export function changesBetween(oldText: string, newText: string): DiffLine[] {
  const [oldLines, newLines] = [linesOf(oldText), linesOf(newText)];
  const parts = diffArrays(oldLines, newLines, { timeout: TIMEOUT_MS }) ?? [
    { value: oldLines, removed: true, added: false },
    { value: newLines, removed: false, added: true },
  ];

  let [before, after] = [1, 1];
  const lines = parts.flatMap(({ value, added, removed }) =>
    value.map((text): DiffLine => {
      // A removed line has no place in the new text, so it stands at the line after it.
      const line = Math.min(after, newLines.length);
      if (removed) return { kind: "removed", text, line, before: before++ };
      if (added) return { kind: "added", text, line, after: after++ };
      return { kind: "context", text, line, before: before++, after: after++ };
    }),
  );
  return markChanges(lines);
}

function linesOf(text: string): string[] {
  return text === "" ? [] : splitLines(text);
}
