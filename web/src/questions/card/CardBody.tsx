import { useState } from "preact/hooks";
import { Markdown } from "../../kit/markdown/Markdown";
import type { Parsed } from "../../kit/markdown/parse";
import type { Interaction, Item } from "../../kit/wire";
import { Commentable } from "../reading/Commentable";
import { Exhibits, hasContent } from "../reading/Exhibits";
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
