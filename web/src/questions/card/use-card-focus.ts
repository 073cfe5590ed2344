import { useLayoutEffect, useRef } from "preact/hooks";
import { isDialogOpen, isTextField } from "../../kit/keys";

/** A card takes the focus as it appears, so that keys scroll it, unless the operator is busy. */
export function useCardFocus() {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A dialog that is closing in this same render hands its focus back first.
    queueMicrotask(() => {
      if (isDialogOpen() || isTextField(document.activeElement)) return;
      ref.current?.focus({ preventScroll: true });
    });
  }, []);
  return ref;
}
