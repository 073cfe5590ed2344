import "./search.css";
import { signal } from "@preact/signals";
import { SlidersHorizontal } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { searchHref } from "../../kit/citations/href";
import { useCommand } from "../../kit/commands";
import { navigate } from "../../kit/router";
import { Awaited } from "../../kit/ui/Awaited";
import { useReply } from "../../kit/use-reply";
import type { SearchPage } from "../../kit/wire";
import { recordChanges } from "../changes";
import { Facets } from "./Facets";
import { filters, hrefUnfiltered, lastSearchHref, narrowingCount, PAGE_SIZE } from "./filters";
import { QueryField } from "./QueryField";
import { Results } from "./Results";
import { useSelection } from "./use-selection";

/** On a phone. It outlives the view, so that Back finds the results where they were. */
const showsFilters = signal(false);

export function SearchView() {
  const href = searchHref(filters.value);
  const query = { ...filters.value, limit: String(PAGE_SIZE) };
  const reply = useReply<SearchPage>("/api/history", query, recordChanges);
  const selection = useSelection(reply);
  const pane = useRef<HTMLDivElement>(null);
  const narrowed = narrowingCount();
  const isUnrecorded =
    reply.isCurrent && reply.value?.total === 0 && Object.keys(filters.value).length === 0;

  useLayoutEffect(() => {
    lastSearchHref.value = href;
    pane.current?.scrollTo(0, 0);
  }, [href]);

  useCommand({
    label: "Go to the filters",
    group: "History",
    keys: ["f"],
    available: () => !isUnrecorded,
    run: () => {
      showsFilters.value = true;
      requestAnimationFrame(() => document.querySelector<HTMLElement>(".facets a")?.focus());
    },
  });
  useCommand({
    label: "Clear the filters",
    group: "History",
    keys: ["x"],
    available: () => narrowed > 0,
    run: () => navigate(hrefUnfiltered()),
  });

  return (
    <div class={showsFilters.value ? "history-search filtering" : "history-search"} tabIndex={-1}>
      <h1 class="spoken-only">Search the history</h1>
      <div class="history-query">
        <QueryField selection={selection} />
        <button
          type="button"
          class="button filters-toggle"
          aria-expanded={showsFilters.value}
          onClick={() => {
            showsFilters.value = !showsFilters.value;
          }}
        >
          <SlidersHorizontal /> Filters{" "}
          {narrowed > 0 && <span class="badge accent">{narrowed}</span>}
        </button>
      </div>
      <div ref={pane} class="history-results" aria-busy={!reply.isCurrent}>
        {reply.value ? (
          <Results page={reply.value} selection={selection} />
        ) : (
          <Awaited reply={reply} />
        )}
      </div>
      {!isUnrecorded && <Facets facets={reply.value?.facets} />}
    </div>
  );
}
