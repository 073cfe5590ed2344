import { useState } from "preact/hooks";
import { Uncited } from "../kit/citations/Cited";
import { interactions, items } from "../kit/records";
import { counted, matcher } from "../kit/text";
import { Combobox } from "../kit/ui/Combobox";
import { Phrase } from "../kit/ui/Phrase";
import type { Item } from "../kit/wire";
import { originText } from "../questions/card/Origin";
import { takesFreeform } from "../questions/state/answer";
import { isEditable } from "../questions/state/drafts";
import { lastShownId } from "../questions/state/selection";
import { wallItems } from "../questions/state/wall";

const MOST_LISTED = 50;

/** The questions whose answer may hold an image, starting with the one that was on screen last. */
function candidates(): Item[] {
  const last = items.get(lastShownId.value ?? "")?.value;
  const others = wallItems.value.filter(({ key }) => key !== last?.key);
  const editable = last && isEditable(last.key) ? [last, ...others] : others;
  return editable.filter(({ question }) => takesFreeform(question));
}

function askerOf(item: Item): string {
  const interaction = interactions.peek(item.interactionId)?.value;
  return interaction ? originText(interaction) : "";
}

export function QuestionPicker({ onPick }: { onPick: (item: Item) => void }) {
  const [text, setText] = useState("");
  const all = candidates();
  const matches = matcher(text);
  const found = all.filter((item) =>
    matches(`${item.question.prompt} ${askerOf(item)}`.toLowerCase()),
  );
  if (all.length === 0) return <p class="muted">No open question takes an image.</p>;

  const suggestions = found.slice(0, MOST_LISTED).map((item) => ({
    key: item.key,
    content: (
      <span class="pin-question">
        <span class="truncated">
          <Uncited>
            <Phrase text={item.question.prompt} />
          </Uncited>
        </span>
        <span class="truncated muted">{askerOf(item)}</span>
      </span>
    ),
    pick: () => onPick(item),
  }));

  return (
    <>
      <Combobox
        label="Question"
        listLabel="Questions"
        placeholder="Find a question"
        text={text}
        onText={setText}
        suggestions={suggestions}
      />
      {found.length === 0 && <p class="muted">No question matches.</p>}
      {found.length > MOST_LISTED && (
        <p class="muted">Type to search all {counted(found.length, "question")}.</p>
      )}
    </>
  );
}
