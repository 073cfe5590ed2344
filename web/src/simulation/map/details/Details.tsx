import "./details.css";
import { numberText } from "../../../kit/text";
import { Callout } from "../../../kit/ui/Callout";
import { Facts } from "../../../kit/ui/Facts";
import type { ObservationMetric, ObservationNode } from "../../../kit/wire";
import { percent } from "../../panel/values";
import type { Charting } from "../charting";
import { LOOKS, Swatch } from "../perspectives";
import { isRecorded, kindText, metricText, positionText } from "../words";
import { Relations } from "./Relations";
import { Source } from "./Source";

interface DetailsProps {
  charting: Charting;
  node: ObservationNode;
  isGone: boolean;
}

export function Details({ charting, node, isGone }: DetailsProps) {
  const { name, meaning } = LOOKS[node.perspective];
  return (
    <div class="map-details stack">
      <div>
        <h2>{node.label}</h2>
        <p class="map-standing">
          <span class="badge">{kindText(node.kind)}</span>
          <span class="badge" title={meaning}>
            <Swatch perspective={node.perspective} /> {name}
          </span>
        </p>
      </div>
      {isGone && <Callout>This record has left the graph. This is how it last was.</Callout>}
      {node.summary && <p class="verbatim">{node.summary}</p>}
      <Facts
        facts={{
          Person: <Person charting={charting} actorId={node.actorId} />,
          Position: node.kind === "person" && <Position node={node} />,
          Status: node.status,
          Confidence: node.confidence !== null && (
            <span class="map-confidence">
              <meter value={node.confidence} aria-label="Confidence" />
              {percent(node.confidence)}
            </span>
          ),
          Source: <Source source={node.source} />,
        }}
      />
      {node.metrics.length > 0 && <Metrics metrics={node.metrics} />}
      <Relations charting={charting} node={node} />
      <details>
        <summary class="eyebrow">Ids</summary>
        <Facts facts={{ Node: <code>{node.id}</code>, Actor: <code>{node.actorId}</code> }} />
      </details>
    </div>
  );
}

function Person({ charting, actorId }: { charting: Charting; actorId: string }) {
  const [name, { observing }] = [charting.nameOf(actorId), charting];
  if (!observing.roster.value.has(actorId)) {
    return (
      <>
        {name}
        <p class="muted">Not among the feed's people, so there is nothing to inspect.</p>
      </>
    );
  }
  return (
    <button
      type="button"
      class="map-link"
      title="Open the inspector"
      onClick={() => observing.inspect(actorId)}
    >
      {name}
    </button>
  );
}

function Position({ node: { position } }: { node: ObservationNode }) {
  return (
    <>
      {positionText(position)}
      {position && `, z ${numberText(position.z)}`}
      {position && isRecorded(position) && (
        <p class="muted">From a saved record. They may be elsewhere now.</p>
      )}
    </>
  );
}

function Metrics({ metrics }: { metrics: ObservationMetric[] }) {
  return (
    <section aria-label="Metrics">
      <h3 class="eyebrow">Metrics</h3>
      <dl class="map-metrics">
        {metrics.map((metric) => (
          <div key={metric.key}>
            <dt>{metric.label}</dt>
            <dd>{metricText(metric)}</dd>
            {metric.description && <dd class="muted">{metric.description}</dd>}
          </div>
        ))}
      </dl>
    </section>
  );
}
