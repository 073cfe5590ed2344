import { Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { chordOf } from "../../kit/keys";
import { navigate } from "../../kit/router";
import { Keys } from "../../kit/ui/Keys";
import { isResumed } from "../../kit/visits";
import { filters, hrefWith } from "./filters";
import type { Selection } from "./use-selection";

export function QueryField({ selection }: { selection: Selection }) {
  const field = useRef<HTMLInputElement>(null);
  const focus = () => {
    field.current?.focus();
    field.current?.select();
  };
  useLayoutEffect(() => {
    if (!isResumed()) focus();
  }, []);
  useCommand({ label: "Search", group: "History", keys: ["/"], run: focus });

  const onKeyDown = (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (chord === "ArrowDown") selection.step(1);
    else if (chord === "ArrowUp") selection.step(-1);
    else if (chord === "Enter") selection.open();
    else if (chord === "Escape") leave();
    else return;
    event.preventDefault();
  };

  return (
    <label class="search-field query-field">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label="Search the history"
        placeholder="Search the history"
        autoComplete="off"
        spellcheck={false}
        value={filters.value.query ?? ""}
        onInput={({ currentTarget }) =>
          navigate(hrefWith({ query: currentTarget.value }), { replace: true })
        }
        onKeyDown={onKeyDown}
      />
      <Keys keys="/" />
    </label>
  );
}

/** The browser's own Esc would empty the field. */
function leave(): void {
  const onward =
    document.querySelector(".hit[aria-current]") ?? document.querySelector(".history-search");
  (onward as HTMLElement | null)?.focus({ preventScroll: true });
}
