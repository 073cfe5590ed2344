import { numberText } from "../../../kit/text";
import type { CognitiveModel, Episode, Hypothesis, PersonEvent } from "../../../kit/wire";
import { Fold } from "../../panel/Fold";
import { Rows, rowsOf } from "../../panel/Rows";
import { hourText, worded } from "../../panel/values";
import { Share } from "./Share";

interface ModelProps {
  model: CognitiveModel;
  events: PersonEvent[];
  episodes: Episode[];
}

/** What one model believes and supposes. */
export function ModelView(props: ModelProps) {
  const { id, beliefs, hypotheses, omittedBeliefs, omittedHypotheses } = props.model;
  return (
    <section aria-label={`Model ${id}`}>
      <Fold title={worded(id)} note="model">
        <h3 class="eyebrow">Beliefs</h3>
        <ul class="claims">
          {beliefs.map(({ id, label, status, confidence }) => (
            <li key={id}>
              <p>
                {label} <span class="aside">({status})</span>
              </p>
              <Share value={confidence} of="confidence" />
            </li>
          ))}
        </ul>
        <Rest shown={beliefs.length} omitted={omittedBeliefs} />
        <h3 class="eyebrow">Hypotheses</h3>
        <ul class="claims hypotheses">
          {hypotheses.map((hypothesis) => (
            <Supposed key={hypothesis.id} hypothesis={hypothesis} {...props} />
          ))}
        </ul>
        <Rest shown={hypotheses.length} omitted={omittedHypotheses} />
      </Fold>
    </section>
  );
}

function Rest({ shown, omitted }: { shown: number; omitted: number }) {
  if (omitted > 0) return <p class="aside">The producer left out {numberText(omitted)} more.</p>;
  return shown === 0 ? <p class="muted">None.</p> : null;
}

function Supposed({ hypothesis, ...known }: ModelProps & { hypothesis: Hypothesis }) {
  const { label, status, branch, depth, confidence, parentIds, evidenceIds, missing } = hypothesis;
  const standing = [status, branch, `depth ${depth}`].filter(Boolean).join(" · ");
  const named = (ids: string[]) => lines(ids.map((id) => recordText(id, known)));
  return (
    <li>
      <p>
        {label} <span class="aside">({standing})</span>
      </p>
      <Share value={confidence} of="confidence" />
      <Rows
        rows={rowsOf({
          "Builds on": named(parentIds),
          Evidence: named(evidenceIds) || "None yet",
          Missing: lines(missing),
        })}
      />
    </li>
  );
}

function lines(texts: string[]) {
  return texts.length > 0 && texts.map((text, index) => <p key={index}>{text}</p>);
}

/** The words of the record that an id names, if this sample holds it. */
function recordText(wanted: string, { model, events, episodes }: ModelProps): string {
  const claim = [...model.hypotheses, ...model.beliefs].find(({ id }) => id === wanted);
  const event = events.find(({ id }) => id === wanted);
  const episode = episodes.find(({ id, outcome }) => id === wanted || outcome?.eventId === wanted);
  const decision =
    episode && `${worded(episode.selectedActionId)}, ${hourText(episode.worldHours)}`;
  return claim?.label || event?.summary || decision || `${wanted} (not in this sample)`;
}
