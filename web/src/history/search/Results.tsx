import { Check, History, SearchX } from "lucide-preact";
import { Uncited } from "../../kit/citations/Cited";
import { coverageHref, recordHref } from "../../kit/citations/href";
import { navigate } from "../../kit/router";
import { counted } from "../../kit/text";
import { ShellCommand } from "../../kit/ui/Copy";
import { Phrase } from "../../kit/ui/Phrase";
import { Placeholder } from "../../kit/ui/Placeholder";
import type { Hit, SearchPage } from "../../kit/wire";
import { Byline } from "../Byline";
import { Pager } from "../Pager";
import { filters, hrefOfPage, hrefUnfiltered, narrowingCount } from "./filters";
import { titleMarker } from "./title-marks";
import type { Selection } from "./use-selection";

export function Results({ page, selection }: { page: SearchPage; selection: Selection }) {
  const { total, offset, limit, records } = page;
  const range = `${(offset + 1).toLocaleString("en")}–${(offset + records.length).toLocaleString("en")} of `;
  const isPaged = records.length > 0 && total > limit;
  return (
    <>
      <p class={records.length > 0 ? "eyebrow results-count" : "spoken-only"} role="status">
        {isPaged && range}
        {counted(total, "record")}
        {page.partial && " with some of these words. None has them all."}
      </p>
      {records.length === 0 ? (
        <Nothing total={total} />
      ) : (
        <ol aria-label="Results">
          {records.map((hit) => (
            <Result key={hit.ref} hit={hit} selection={selection} />
          ))}
        </ol>
      )}
      {isPaged && <Pages page={page} />}
    </>
  );
}

function Result({ hit, selection }: { hit: Hit; selection: Selection }) {
  const isSelected = hit.ref === selection.selected;
  const select = () => selection.select(hit.ref);
  return (
    <li>
      <a
        class="hit"
        href={recordHref(hit.ref)}
        aria-current={isSelected || undefined}
        tabIndex={isSelected ? 0 : -1}
        onFocus={select}
        onClick={select}
      >
        <Uncited>
          <span class="hit-title">
            <Phrase text={hit.title} draw={titleMarker(hit, filters.value.query)} />
          </span>
          {hit.answer && (
            <span class="hit-answer truncated">
              <Check /> <Phrase text={hit.answer} />
            </span>
          )}
        </Uncited>
        {isSnippetTelling(hit) && (
          <span class="hit-snippet">
            {hit.snippet.map(({ text, isMatch }, index) =>
              isMatch ? <mark key={index}>{text}</mark> : text,
            )}
          </span>
        )}
        <Byline summary={hit} origin={hit.origin} />
      </a>
    </li>
  );
}

function Pages({ page: { total, offset, limit } }: { page: SearchPage }) {
  return (
    <Pager
      onPrevious={offset > 0 ? () => navigate(hrefOfPage(offset - limit)) : null}
      onNext={offset + limit < total ? () => navigate(hrefOfPage(offset + limit)) : null}
    />
  );
}

function Nothing({ total }: { total: number }) {
  if (total > 0) {
    return (
      <Placeholder icon={SearchX} title="The results end before this page" level="h2">
        <a href={hrefOfPage(0)}>Go to the first page</a>
      </Placeholder>
    );
  }
  if (Object.keys(filters.value).length === 0) {
    return (
      <Placeholder icon={History} title="Nothing is recorded yet" level="h2">
        <p>
          Every question that an agent asks is kept here with your answer, beside the ideas, results
          and notes that agents record.
        </p>
        <p class="eyebrow">To search a project's documents too, run this in its folder</p>
        <ShellCommand label="Copy the command" command="mousecatd project add ." />
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={SearchX} title="Nothing matches" level="h2">
      <p>
        Try fewer words
        {narrowingCount() > 0 && (
          <>
            , or <a href={hrefUnfiltered()}>search without the filters</a>
          </>
        )}
        . If you expected a document, <a href={coverageHref()}>see which files are indexed</a>.
      </p>
    </Placeholder>
  );
}

/** Unless it shows a match, a ruling's snippet would only repeat the answer above it. */
function isSnippetTelling({ answer, snippet }: Hit): boolean {
  return answer ? snippet.some(({ isMatch }) => isMatch) : snippet.length > 0;
}
