/** Reads unified diffs as models write them: counts may be wrong and headers missing. */

import { splitLines } from "./lines";

export interface DiffLine {
  kind: "file" | "meta" | "hunk" | "added" | "removed" | "context";
  text: string;
  /** Where it stands in the description. */
  line: number;
  before?: number;
  after?: number;
  /** The part of `text` in which it differs from the line that it replaces or is replaced by. */
  changed?: [start: number, end: number];
}

/** The numbers of a hunk's next line on each side, and of the last that its header promises. */
interface Numbering {
  before: number;
  after: number;
  lastBefore: number;
  lastAfter: number;
}

const CONTEXT_LINES = 3;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/;
const GIT_PATHS = /^--- (a\/|\/dev\/null).*\n\+\+\+ (b\/|\/dev\/null)/;
const META = /^(\\ |(new|deleted) file |(old|new) mode |rename |similarity |copy |Binary files )/;

export function isUnifiedDiff(source: string): boolean {
  return /^(diff --git |--- .*\r?\n\+\+\+ |@@ -\d+(,\d+)? \+\d+)/.test(source.trimStart());
}

export function parseDiff(source: string, firstLine: number): DiffLine[] {
  const texts = splitLines(source);
  const lines: DiffLine[] = [];
  let next: Numbering | null = null;
  let isNamed = false;

  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? "";
    const line = firstLine + index;
    const following = texts[index + 1] ?? "";

    if (text.startsWith("diff --git ")) {
      lines.push({ kind: "file", text: text.split(" b/").at(-1) ?? text, line });
      isNamed = true;
      next = null;
    } else if (isFileHeader(texts, index, lines.at(-1), next)) {
      if (!isNamed) lines.push({ kind: "file", text: fileName(text, following), line });
      index++;
      next = null;
    } else if (text.startsWith("@@")) {
      next = numberingOf(text);
      isNamed = false;
      lines.push({ kind: "hunk", text, line });
    } else if (META.test(text)) {
      lines.push({ kind: "meta", text, line });
    } else if (text.startsWith("+")) {
      lines.push({
        kind: "added",
        text: text.slice(1),
        line,
        after: next ? next.after++ : undefined,
      });
    } else if (text.startsWith("-")) {
      const before = next ? next.before++ : undefined;
      lines.push({ kind: "removed", text: text.slice(1), line, before });
    } else if (!(isNamed && text.startsWith("index "))) {
      const numbers = next && { before: next.before++, after: next.after++ };
      lines.push({ kind: "context", text: text.replace(/^ /, ""), line, ...numbers });
    }
  }
  return markChanges(lines);
}

function numberingOf(hunkHeader: string): Numbering | null {
  const match = HUNK.exec(hunkHeader);
  if (!match) return null;
  const [, before, removed = 1, after, added = 1] = match;
  return {
    before: Number(before),
    after: Number(after),
    lastBefore: Number(before) + Number(removed) - 1,
    lastAfter: Number(after) + Number(added) - 1,
  };
}

/** Removing `-- x` and adding `++ y` looks the same. In doubt it is that, which hides nothing. */
function isFileHeader(
  texts: string[],
  index: number,
  previous: DiffLine | undefined,
  next: Numbering | null,
): boolean {
  const [old = "", changed = "", following = ""] = texts.slice(index, index + 3);
  if (!old.startsWith("--- ") || !changed.startsWith("+++ ")) return false;
  const isInHunk = next !== null || !["file", "meta", undefined].includes(previous?.kind);
  if (!isInHunk || GIT_PATHS.test(`${old}\n${changed}`)) return true;
  const endsHunk = next && next.before === next.lastBefore && next.after === next.lastAfter;
  return following.startsWith("@@") && !endsHunk;
}

function fileName(oldHeader: string, newHeader: string): string {
  const header = newHeader.includes("/dev/null") ? oldHeader : newHeader;
  return header.slice(4).replace(/^[ab]\/|\t.*/g, "");
}

/** Where as many lines are added as were removed, marks what differs within each pair. */
export function markChanges(lines: DiffLine[]): DiffLine[] {
  const initials = lines.map((line) => line.kind[0]).join("");
  for (const { 0: run, index } of initials.matchAll(/r+a*/g)) {
    const count = run.indexOf("a");
    if (count * 2 !== run.length) continue;
    for (let at = index; at < index + count; at++) {
      const [removed, added] = [lines[at], lines[at + count]];
      if (removed && added) markPair(removed, added);
    }
  }
  return lines;
}

function markPair(removed: DiffLine, added: DiffLine): void {
  const words = (text: string) => text.match(/[\p{L}\p{N}_]+|./gu) ?? [];
  const [before, after] = [words(removed.text), words(added.text)];
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const prefix = before.slice(0, head).join("");
  const suffix = before.slice(before.length - tail).join("");
  if ((prefix + suffix).trim().length < 3) return;
  for (const line of [removed, added]) {
    line.changed = [prefix.length, line.text.length - suffix.length];
  }
}

/** Gathers each long run of unchanged lines into a list, but for those next to a change. */
export function foldUnchanged(lines: DiffLine[]): (DiffLine | DiffLine[])[] {
  const entries: (DiffLine | DiffLine[])[] = [];
  for (const [index, line] of lines.entries()) {
    const around = lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const last = entries.at(-1);
    if (around.some(({ kind }) => kind !== "context")) entries.push(line);
    else if (Array.isArray(last)) last.push(line);
    else entries.push([line]);
  }
  return entries.flatMap((entry) =>
    Array.isArray(entry) && entry.length < CONTEXT_LINES ? entry : [entry],
  );
}
