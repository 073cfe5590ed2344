/** A markdown-it block rule for `<details>` and `<summary>`, the only HTML that is not text. */

import type { StateBlock, Token } from "markdown-it";

const OPENING = /^\s*<details(\s+open(?:="[^"]*")?)?\s*>/i;
const SUMMARY = /^\s*<summary>([\s\S]*?)<\/summary>/i;
const CODE_SPAN_OR_TAG = /`[^`]*`|<(\/?)details(?:\s+open(?:="[^"]*")?)?\s*>/gi;
const FENCE = /^\s*(```|~~~)/;
// Each level parses its content again.
const DEEPEST = 8;

let depth = 0;

export function details(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const opening = OPENING.exec(lineAt(state, start));
  const isIndentedCode = (state.sCount[start] ?? 0) - state.blkIndent >= 4;
  if (!opening || isIndentedCode || depth >= DEEPEST) return false;
  if (silent) return true;

  const { lines, after } = enclosed(state, start, end);
  const inner = lines.join("\n").slice(opening[0].length);
  const summary = SUMMARY.exec(inner);
  const bodyLine = start + (summary?.[0].split("\n").length ?? 1) - 1;

  state.push("details_open", "details", 1).meta = { open: Boolean(opening[1]) };
  state.push("summary_open", "summary", 1);
  const label = state.push("inline", "", 0);
  label.content = summary?.[1]?.replace(/<\/?(b|strong)>/gi, "").trim() || "Details";
  label.children = [];
  state.push("summary_close", "summary", -1);
  parseNested(state, inner.slice(summary?.[0].length), bodyLine);
  state.push("details_close", "details", -1);

  state.line = start + lines.length;
  parseNested(state, after, state.line - 1);
  return true;
}

function lineAt(state: StateBlock, line: number): string {
  return state.getLines(line, line + 1, state.blkIndent, false);
}

/** The lines up to the matching end tag, and what follows that tag on its line. */
function enclosed(state: StateBlock, start: number, end: number) {
  const lines: string[] = [];
  let unclosed = 0;
  let isFenced = false;
  for (let line = start; line < end; line++) {
    const hasLeftParent = !state.isEmpty(line) && (state.sCount[line] ?? 0) < state.blkIndent;
    if (hasLeftParent && line > start) break;
    const text = lineAt(state, line);
    if (FENCE.test(text)) isFenced = !isFenced;
    for (const tag of isFenced ? [] : text.matchAll(CODE_SPAN_OR_TAG)) {
      if (tag[1] === undefined) continue;
      unclosed += tag[1] ? -1 : 1;
      if (unclosed > 0) continue;
      lines.push(text.slice(0, tag.index));
      return { lines, after: text.slice(tag.index + tag[0].length) };
    }
    lines.push(text);
  }
  return { lines, after: "" };
}

function parseNested(state: StateBlock, source: string, firstLine: number): void {
  const tokens: Token[] = [];
  depth++;
  try {
    state.md.block.parse(source, state.md, state.env, tokens);
  } finally {
    depth--;
  }
  for (const token of tokens) {
    if (token.map) token.map = [token.map[0] + firstLine, token.map[1] + firstLine];
    state.tokens.push(token);
  }
}
