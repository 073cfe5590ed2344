import "./card.css";
import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { type Parsed, parseMarkdown } from "../../kit/markdown/parse";
import { Phrase } from "../../kit/ui/Phrase";
import type { Interaction, ItemRecord } from "../../kit/wire";
import { Outline } from "../reading/Outline";
import { isEditable } from "../state/drafts";
import { AnswerForm } from "./AnswerForm";
import { CardBody } from "./CardBody";
import { CardDetails } from "./CardDetails";
import { Origin } from "./Origin";
import { Outcome } from "./Outcome";
import { useCardFocus } from "./use-card-focus";

// Beyond these, a description would push the options off a laptop's screen.
const LONG_CHARS = 1_800;
const LONG_LINES = 28;
const LONG_PROMPT_CHARS = 160;

function useParsed(description: string | null): Parsed | null {
  return useMemo(() => (description ? parseMarkdown(description) : null), [description]);
}

function isLong(text: string): boolean {
  return text.length > LONG_CHARS || text.split("\n").length > LONG_LINES;
}

export function Card({ record, interaction }: { record: ItemRecord; interaction: Interaction }) {
  const item = record.value;
  const { prompt, title, evidence } = item.question;
  const own = useParsed(evidence.description);
  const shared = useParsed(interaction.evidence.description);
  const outline = (own ?? shared)?.outline ?? [];
  const isReading =
    isLong(`${evidence.description ?? ""}${interaction.evidence.description ?? ""}`) ||
    Boolean(own?.hasDiff || shared?.hasDiff) ||
    outline.length > 2;
  const canEdit = useComputed(() => isEditable(item.key)).value;

  const place = interaction.itemCount > 1 && `${item.position + 1} of ${interaction.itemCount}`;
  const titles = [...new Set([interaction.title, place, title])].filter(
    (text) => text && text !== prompt,
  );

  return (
    <article
      ref={useCardFocus()}
      class={isReading ? "card reading" : "card"}
      aria-labelledby="prompt"
      tabIndex={-1}
    >
      <header class="card-head">
        <Origin item={item} interaction={interaction} />
        {titles.length > 0 && <p class="card-titles">{titles.join(" · ")}</p>}
        <h1
          id="prompt"
          class={prompt.length > LONG_PROMPT_CHARS ? "long" : undefined}
          tabIndex={prompt.length > LONG_PROMPT_CHARS ? 0 : undefined}
        >
          <Phrase text={prompt} />
        </h1>
      </header>
      <CardBody item={item} interaction={interaction} own={own} shared={shared} canEdit={canEdit} />
      <div class="card-rail">
        <Outcome record={record} interaction={interaction} isCorrecting={canEdit} />
        {canEdit && <AnswerForm item={item} />}
        {isReading && outline.length > 1 && <Outline headings={outline} />}
        <CardDetails item={item} interaction={interaction} />
      </div>
    </article>
  );
}
