import type { Token } from "markdown-it";

/** Attributes that tie an element to its lines of the source, counted from 1. */
export function lineAttributes(start: number, end = start) {
  return { "data-line": start, "data-end-line": end };
}

export function blockLines({ map }: Token) {
  return map ? lineAttributes(map[0] + 1, map[1]) : {};
}

export function splitLines(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}
