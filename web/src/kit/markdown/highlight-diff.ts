/** Loaded on first use, with the grammars. */

import type { DiffLine } from "./diff-lines";
import { highlight, type Span } from "./highlight";

interface Hunk {
  language: string;
  lines: DiffLine[];
}

/** Colours the old and the new side of each hunk apart, in the language of its file's name. */
export function highlightDiff(lines: DiffLine[]): Map<DiffLine, Span[]> {
  const coloured = new Map<DiffLine, Span[]>();
  for (const hunk of hunksOf(lines)) {
    for (const otherSide of ["added", "removed"]) {
      const side = hunk.lines.filter(({ kind }) => kind !== otherSide);
      const spans = highlight(side.map(({ text }) => text).join("\n"), hunk.language);
      for (const [index, line] of side.entries()) {
        if (spans?.[index]) coloured.set(line, spans[index]);
      }
    }
  }
  return coloured;
}

function hunksOf(lines: DiffLine[]): Hunk[] {
  const hunks: Hunk[] = [];
  let language = "";
  for (const line of lines) {
    if (line.kind === "file") language = line.text.split(/[./]/).at(-1)?.toLowerCase() ?? "";
    if (line.kind === "file" || line.kind === "hunk") hunks.push({ language, lines: [] });
    else if (line.kind !== "meta") hunks.at(-1)?.lines.push(line);
  }
  return hunks;
}
