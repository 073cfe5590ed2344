import { useSignalEffect } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { changesTo, connection } from "../kit/live";
import type { ItemPrecedent } from "../kit/wire";
import { precedentFor } from "./rulings";

const changes = changesTo("items", "supersessions", "surfaces");

/**
 * Follows the ruling that is offered for one item. A card works without it, so a failure shows
 * nothing, and the next change or reconnection asks again.
 */
export function usePrecedent(key: string): ItemPrecedent | null {
  const [precedent, setPrecedent] = useState<ItemPrecedent | null>(null);
  const fetching = useRef({ isUnderWay: false, isDue: false }).current;

  const refresh = async () => {
    fetching.isDue = true;
    if (fetching.isUnderWay) return;
    fetching.isUnderWay = true;
    while (fetching.isDue) {
      fetching.isDue = false;
      await precedentFor(key).then(setPrecedent, () => {});
    }
    fetching.isUnderWay = false;
  };

  useSignalEffect(() => {
    void changes.value;
    if (connection.value === "live") refresh();
  });
  return precedent;
}
