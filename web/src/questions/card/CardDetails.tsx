import { useState } from "preact/hooks";
import { Citation } from "../../kit/citations/Cited";
import { fullTime } from "../../kit/ui/Ago";
import { Facts } from "../../kit/ui/Facts";
import type { Interaction, Item } from "../../kit/wire";

export function CardDetails({ item, interaction }: { item: Item; interaction: Interaction }) {
  const [isOpen, setOpen] = useState(false);
  const { agent, project } = interaction;
  const { metadata, shape } = item.question;
  return (
    <details class="card-details" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="eyebrow">Details</summary>
      {isOpen && (
        <Facts
          facts={{
            Asked: fullTime(interaction.createdAt),
            Host: agent.host,
            Folder: agent.cwd ?? project?.root,
            Source: interaction.source,
            Skill: interaction.skillRef,
            Session: interaction.sessionId,
            Interaction: <Citation to={interaction.id}>{interaction.interactionId}</Citation>,
            Item: item.id,
            Shape: shape,
            Metadata: Object.keys(metadata).length > 0 && (
              <pre class="verbatim">{JSON.stringify(metadata, null, 2)}</pre>
            ),
          }}
        />
      )}
    </details>
  );
}
