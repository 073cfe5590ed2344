import { useCommand } from "../kit/commands";
import { CommandButton } from "../kit/ui/Button";

/** Null where there is no such page. */
type Turn = (() => void) | null;

export function Pager({ onPrevious, onNext }: { onPrevious: Turn; onNext: Turn }) {
  const previous = useTurn("Previous page", "[", onPrevious);
  const next = useTurn("Next page", "]", onNext);
  return (
    <nav class="button-row history-pages" aria-label="Pages">
      <CommandButton command={previous} />
      <CommandButton command={next} />
    </nav>
  );
}

export function useTurn(label: string, key: string, turn: Turn) {
  return useCommand({
    label,
    group: "History",
    keys: [key],
    available: () => turn !== null,
    run: () => turn?.(),
  });
}
