import "./history.css";
import { Undo2 } from "lucide-preact";
import { coverageHref } from "../kit/citations/href";
import { useCommand } from "../kit/commands";
import { navigate, route } from "../kit/router";
import { CommandButton } from "../kit/ui/Button";
import { review } from "../kit/visits";
import { CoverageView } from "./coverage/CoverageView";
import { RecordView } from "./record/RecordView";
import { lastSearchHref } from "./search/filters";
import { SearchView } from "./search/SearchView";

export function HistoryView() {
  const [, part, subject, revision] = route.value;
  const isRecord = part === "record" && subject !== undefined;
  const isCoverage = part === "coverage";
  const isSearch = !isRecord && !isCoverage;

  useCommand({
    label: "Back to the search",
    group: "History",
    keys: ["/"],
    available: () => !isSearch,
    run: () => navigate(lastSearchHref.value),
  });
  useCommand({
    label: "Show coverage",
    group: "History",
    keys: ["v"],
    run: () => navigate(coverageHref()),
  });

  return (
    <div class="history">
      <div class="history-bar">
        <nav aria-label="History">
          <a class="tab" href={lastSearchHref.value} aria-current={isSearch ? "page" : undefined}>
            Search
          </a>
          <a class="tab" href={coverageHref()} aria-current={isCoverage ? "page" : undefined}>
            Coverage
          </a>
        </nav>
        {review.value && <ReturnToReview />}
      </div>
      {isSearch && <SearchView />}
      {isCoverage && <CoverageView key={subject} project={subject} />}
      {isRecord && (
        <RecordView key={`${subject}\n${revision}`} cited={subject} revision={revision} />
      )}
    </div>
  );
}

function ReturnToReview() {
  const command = useCommand({
    label: "Return to review",
    group: "History",
    keys: ["b"],
    run: () => review.value && navigate(review.value.href, { visit: review.value.visit }),
  });
  return (
    <CommandButton command={command}>
      <Undo2 /> {command.label}
    </CommandButton>
  );
}
