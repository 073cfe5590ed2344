import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

// Longer than a key or click that was already on its way when the card appeared.
const ARMING_MS = 600;

/** False in a card's first moments, when input may still be meant for the card before it. */
export function useArmed(): ReadonlySignal<boolean> {
  const isArmed = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => {
      isArmed.value = true;
    }, ARMING_MS);
    return () => clearTimeout(timer);
  }, [isArmed]);
  return isArmed;
}
