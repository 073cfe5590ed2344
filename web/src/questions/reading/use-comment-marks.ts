import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Comment } from "../../kit/wire";
import { blocksOf } from "./passage";

/** Numbers the blocks that have comments, including those that are drawn later. */
export function useCommentMarks(layer: RefObject<HTMLElement | null>, comments: Comment[]): void {
  const places = comments.map(({ startLine, endLine }) => `${startLine}-${endLine}`).join();

  // It depends on the places alone: typing in a comment moves no mark.
  useLayoutEffect(() => {
    const root = layer.current?.parentElement;
    if (!root || comments.length === 0) return;
    const observer = new MutationObserver((changes) => {
      if (changes.some(({ target }) => !layer.current?.contains(target))) mark(root, comments);
    });
    observer.observe(root, { childList: true, subtree: true });
    mark(root, comments);
    return () => {
      observer.disconnect();
      mark(root, []);
    };
  }, [places]);
}

function mark(root: Element, comments: Comment[]): void {
  for (const { dataset } of blocksOf(root)) {
    const [start, end] = [Number(dataset.line), Number(dataset.endLine)];
    const numbers = comments.flatMap(({ startLine, endLine }, index) =>
      startLine && startLine <= end && (endLine ?? startLine) >= start ? index + 1 : [],
    );
    if (numbers.length > 0) dataset.comments = numbers.join(" ");
    else delete dataset.comments;
  }
}
