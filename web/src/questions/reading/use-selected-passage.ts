import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isComposing, isDialogOpen, isTextField } from "../../kit/keys";
import { moveLineCursor } from "./line-cursor";
import { type Passage, selectedPassage } from "./passage";

/** Follows the selection in a description. While there is one, typing begins a comment on it. */
export function useSelectedPassage(
  ref: RefObject<HTMLElement | null>,
  begin: (passage: Passage, text: string) => void,
): Passage | null {
  const [passage, setPassage] = useState<Passage | null>(null);

  useLayoutEffect(() => {
    const root = ref.current?.parentElement;
    if (!root) return;

    const onKeyDown = (event: KeyboardEvent) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (isShortcut || isTextField(event.target) || isDialogOpen()) return;
      const selected = selectedPassage(root);
      if (!selected) return;

      const { key } = event;
      if (key === "Escape") getSelection()?.removeAllRanges();
      else if (key === "ArrowDown") moveLineCursor(root, 1, event.shiftKey);
      else if (key === "ArrowUp") moveLineCursor(root, -1, event.shiftKey);
      else if (key === "Enter" || key === "Dead" || isComposing(event)) begin(selected, "");
      else if (/^\S$/u.test(key)) begin(selected, key);
      else return;
      event.preventDefault();
    };

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const follow = () => setPassage(selectedPassage(root));
    // Choosing an option by mouse leaves the selection standing, and the next key is not for it.
    const leave = ({ target }: Event) => {
      const isElsewhere = target instanceof Node && !root.contains(target);
      if (isElsewhere && selectedPassage(root)) getSelection()?.removeAllRanges();
    };
    document.addEventListener("selectionchange", follow, options);
    addEventListener("keydown", onKeyDown, options);
    addEventListener("change", leave, options);
    return () => listening.abort();
  }, [ref, begin]);

  return passage;
}
