import "./record.css";
import { Awaited } from "../../kit/ui/Awaited";
import { Pane } from "../../kit/ui/Pane";
import { useReply } from "../../kit/use-reply";
import type { RecordPage, Unresolved } from "../../kit/wire";
import { recordChanges } from "../changes";
import { MissingTarget } from "../coverage/MissingTarget";
import { Asked } from "./Asked";
import { Idea } from "./Idea";
import { referencesOf } from "./page";
import { RecordDetails } from "./RecordDetails";
import { RecordHead } from "./RecordHead";
import { References } from "./References";
import { Revisions } from "./Revisions";
import { Written } from "./Written";

/** `cited` is whatever a link named: a ref, one of its items, or an alias. */
export function RecordView({ cited, revision }: { cited: string; revision?: string }) {
  const query = { ref: cited, ...(revision && { revision }) };
  const reply = useReply<RecordPage | Unresolved>("/api/history/record", query, recordChanges);
  const page = reply.value;
  return (
    <Pane class="history-pane">
      {!page && (
        <div class="history-column">
          <Awaited reply={reply} />
        </div>
      )}
      {page &&
        (page.status === "resolved" ? <Found page={page} /> : <MissingTarget target={page} />)}
    </Pane>
  );
}

function Content({ page }: { page: RecordPage }) {
  if (page.asked) return <Asked page={page} asked={page.asked} />;
  return page.idea ? <Idea page={page} idea={page.idea} /> : <Written page={page} />;
}

function Found({ page }: { page: RecordPage }) {
  return (
    <article class="record" aria-labelledby="record-title">
      <div class="record-main">
        <RecordHead page={page} />
        <Content page={page} />
        <Revisions page={page} />
      </div>
      <div class="record-rail">
        <References title="References" links={referencesOf(page)} none="It cites nothing." />
        <References
          title="Backlinks"
          links={page.backlinks}
          total={page.backlinkCount}
          none="Nothing cites it yet."
          areIncoming
        />
        <RecordDetails page={page} />
      </div>
    </article>
  );
}
