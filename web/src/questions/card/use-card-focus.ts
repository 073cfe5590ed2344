import { useLayoutEffect, useRef } from "preact/hooks";
import { isDialogOpen, isTextField } from "../../kit/keys";
import { countAsReview } from "../../kit/visits";

/** A card takes the focus as it appears, so that keys scroll it, unless the operator is busy. */
export function useCardFocus() {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(countAsReview, []);
  useLayoutEffect(() => {
    // A dialog that is closing in this same render hands its focus back first.
    queueMicrotask(() => {
      const { activeElement } = document;
      const isResumed = ref.current?.contains(activeElement);
      if (isDialogOpen() || isTextField(activeElement) || isResumed) return;
      ref.current?.focus({ preventScroll: true });
    });
  }, []);
  return ref;
}
