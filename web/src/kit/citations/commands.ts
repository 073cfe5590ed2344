import type { Command } from "../commands";
import { navigate } from "../router";
import { shortened } from "../text";
import { searchHref } from "./href";

const QUOTED_CHARS = 60;

export function searchHistoryFor(text: string): Command {
  const query = text.trim();
  return {
    label: `Search the history for “${shortened(query, QUOTED_CHARS)}”`,
    group: "Anywhere",
    run: () => navigate(searchHref(query ? { query } : {})),
  };
}
