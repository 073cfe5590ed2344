import "./search-offer.css";
import { History, Search as SearchIcon } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { searchHistoryFor } from "../kit/citations/commands";
import { useCommand } from "../kit/commands";
import { chordOf } from "../kit/keys";
import { approvals } from "../kit/records";
import { Keys } from "../kit/ui/Keys";
import { isSearching, query } from "./state/search";
import { show, stops } from "./state/selection";

function clear(): void {
  query.value = "";
}

export function Search() {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => clear, []);
  useCommand({
    label: "Search",
    group: "Wall",
    keys: ["/"],
    run: () => {
      field.current?.focus();
      field.current?.select();
    },
  });

  useCommand({
    label: "Clear the search",
    group: "Wall",
    keys: ["Escape"],
    available: () => isSearching.value,
    run: clear,
  });

  const inHistory = searchHistoryFor(query.value);

  const onKeyDown = (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (chord === "Shift+Enter") inHistory.run();
    if (chord !== "Escape" && chord !== "Enter") return;
    event.preventDefault();
    document.querySelector("article")?.focus({ preventScroll: true });
    field.current?.blur();
    if (chord === "Escape") clear();
    else show(stops.value.find((id) => !approvals.peek(id)));
  };

  return (
    <div class="search-field search offering">
      <label>
        <SearchIcon />
        <input
          ref={field}
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
          onKeyDown={onKeyDown}
        />
        <Keys keys="/" />
      </label>
      {isSearching.value && (
        <button
          type="button"
          class="search-offer"
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => inHistory.run()}
        >
          <History /> <span class="truncated">{inHistory.label}</span> <Keys keys="Shift+Enter" />
        </button>
      )}
    </div>
  );
}
