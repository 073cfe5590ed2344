/** Passages of a drawn description. Its blocks know their lines of the source. */

import { shortened } from "../../kit/text";

const BLOCK = "[data-line]";
const QUOTE_CHARS = 2_000;

export interface Passage {
  quote: string;
  startLine: number;
  endLine: number;
  /** Where it ends, in pixels below the top of the description. */
  bottom: number;
}

export function blocksOf(root: Element): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(BLOCK)];
}

export function blockAt(node: EventTarget | null): HTMLElement | null {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element ? element.closest(BLOCK) : null;
}

export function offsetIn(root: Element, viewportY: number): number {
  return viewportY - root.getBoundingClientRect().top;
}

export function selectBlocks(anchor: HTMLElement, focus: HTMLElement): void {
  const isBackward = anchor.compareDocumentPosition(focus) & Node.DOCUMENT_POSITION_PRECEDING;
  const end = (block: HTMLElement) => block.childNodes.length;
  if (isBackward) getSelection()?.setBaseAndExtent(anchor, end(anchor), focus, 0);
  else getSelection()?.setBaseAndExtent(anchor, 0, focus, end(focus));
}

export function selectedPassage(root: Element): Passage | null {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  if (!root.contains(range.startContainer)) return null;

  const blocks = blocksIn(root, range);
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return null;
  const quote = blocks.map((block) => quoteFrom(block, range)).join("\n");
  return {
    quote: shortened(quote, QUOTE_CHARS),
    startLine: Number(first.dataset.line),
    endLine: Number(last.dataset.endLine),
    bottom: offsetIn(root, last.getBoundingClientRect().bottom),
  };
}

function blocksIn(root: Element, range: Range): HTMLElement[] {
  const only = blockAt(range.commonAncestorContainer);
  if (only) return [only];
  const touched = blocksOf(root).filter((block) => range.intersectsNode(block));
  // A triple click ends at the very start of the next block.
  const last = touched.at(-1);
  return last && within(last, range).toString() === "" ? touched.slice(0, -1) : touched;
}

function within(block: Element, range: Range): Range {
  const part = new Range();
  part.selectNodeContents(block);
  if (block.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (block.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part;
}

/** A whole line of a diff keeps its sign, and the cells of a row stay apart. */
function quoteFrom(block: HTMLElement, range: Range): string {
  if (block instanceof HTMLTableRowElement) {
    const cells = [...block.cells].filter((cell) => range.intersectsNode(cell));
    return cells.map((cell) => within(cell, range)).join(" | ");
  }
  const text = within(block, range).toString();
  return text === block.textContent ? (block.dataset.sign ?? "") + text : text;
}

/** Scrolls to a line of the card's main description, unfolding whatever hides it. */
export function revealLine(line: number, block: ScrollLogicalPosition): void {
  const root = document.querySelector(".commentable.main");
  const target = root && blocksOf(root).find((other) => Number(other.dataset.endLine) >= line);
  for (let outer = target?.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
  }
  target?.scrollIntoView({ block });
}
