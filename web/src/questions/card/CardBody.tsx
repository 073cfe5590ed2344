import { useState } from "preact/hooks";
import { Gallery } from "../../kit/images/Gallery";
import { Markdown } from "../../kit/markdown/Markdown";
import type { Parsed } from "../../kit/markdown/parse";
import { ExternalLink } from "../../kit/ui/ExternalLink";
import type { Evidence, Interaction, Item, Source } from "../../kit/wire";
import { Commentable } from "../reading/Commentable";
import { Revision } from "../reading/Revision";
import { takesFreeform } from "../state/answer";

interface CardBodyProps {
  item: Item;
  interaction: Interaction;
  own: Parsed | null;
  shared: Parsed | null;
  canEdit: boolean;
}

/** Interactions whose shared context the operator has read and folded away. */
const folded = new Set<string>();

function hasContent({ description, notes, images, sources }: Evidence): boolean {
  return Boolean(description || notes || images.length || sources.length);
}

/** What the operator reads before answering. */
export function CardBody({ item, interaction, own, shared, canEdit }: CardBodyProps) {
  const [startsOpen] = useState(() => !folded.has(interaction.id));
  const { evidence } = item.question;
  const hasContext = hasContent(interaction.evidence);
  if (!hasContext && !hasContent(evidence) && !interaction.parentInteractionId) return null;

  const describe = (parsed: Parsed | null) => {
    const isMain = parsed === (own ?? shared);
    const markdown = parsed && <Markdown parsed={parsed} />;
    return (
      parsed && (
        <Commentable
          itemKey={item.key}
          isEnabled={canEdit && takesFreeform(item.question)}
          sent={item.answer?.comments ?? []}
          isOwn={parsed === own}
          isMain={isMain}
        >
          {isMain ? (
            <Revision item={item} interaction={interaction}>
              {markdown}
            </Revision>
          ) : (
            markdown
          )}
        </Commentable>
      )
    );
  };
  const context = (
    <>
      {describe(shared)}
      <Exhibits evidence={interaction.evidence} />
    </>
  );

  return (
    <div class="card-body">
      {!own && !shared && <Revision item={item} interaction={interaction} />}
      {hasContext && interaction.itemCount > 1 ? (
        <details
          class="shared-context"
          open={startsOpen}
          onToggle={({ currentTarget }) =>
            folded[currentTarget.open ? "delete" : "add"](interaction.id)
          }
        >
          <summary class="eyebrow">Context for all {interaction.itemCount} questions</summary>
          <div class="card-body">{context}</div>
        </details>
      ) : (
        context
      )}
      {describe(own)}
      <Exhibits evidence={evidence} />
    </div>
  );
}

function Exhibits({ evidence: { notes, images, sources } }: { evidence: Evidence }) {
  return (
    <>
      {notes && <p class="agent-notes verbatim">{notes}</p>}
      <Gallery images={images} />
      {sources.length > 0 && (
        <ul class="sources" aria-label="Sources">
          {sources.map((source, index) => (
            <Reference key={index} source={source} />
          ))}
        </ul>
      )}
    </>
  );
}

function Reference({ source: { label, path, line, url } }: { source: Source }) {
  return (
    <li>
      {url ? <ExternalLink href={url}>{label ?? url}</ExternalLink> : label}{" "}
      {path && <code>{line ? `${path}:${line}` : path}</code>}
    </li>
  );
}
