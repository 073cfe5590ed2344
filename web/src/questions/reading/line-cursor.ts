/** Picks lines by keyboard. The cursor is the browser's own selection, whole blocks at a time. */

import { blockAt, blocksOf, selectBlocks } from "./passage";

function visibleBlocks(root: Element): HTMLElement[] {
  return blocksOf(root).filter((block) => block.checkVisibility());
}

export function selectFirstLineInView(root: Element): void {
  const head = root.closest("article")?.querySelector("header");
  const top = Math.max(0, head?.getBoundingClientRect().bottom ?? 0);
  const blocks = visibleBlocks(root);
  const first = blocks.find((block) => block.getBoundingClientRect().top >= top) ?? blocks.at(-1);
  if (!first) return;
  selectBlocks(first, first);
  first.scrollIntoView({ block: "nearest" });
}

export function moveLineCursor(root: Element, direction: 1 | -1, isExtending: boolean): void {
  const anchor = blockAt(getSelection()?.anchorNode ?? null);
  const focus = blockAt(getSelection()?.focusNode ?? null) ?? anchor;
  if (!anchor || !focus) return;
  const blocks = visibleBlocks(root);
  const next = blocks[blocks.indexOf(focus) + direction] ?? focus;
  selectBlocks(isExtending ? anchor : next, next);
  next.scrollIntoView({ block: "nearest" });
}
