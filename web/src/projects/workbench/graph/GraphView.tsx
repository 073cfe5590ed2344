import { useMemo, useState } from "preact/hooks";
import { Canvas } from "../../../kit/canvas/Canvas";
import type { GraphContent, RepresentationLayer } from "../../../kit/wire";
import { EvidenceLabels, Legend } from "../layers";
import { type Card, type Diagram, diagramOf } from "./diagram";
import { paintersOf } from "./painting";

const MOST_RELATIONS = 50;
const LEAST_READABLE_ZOOM = 0.6;
const MOST_NODES_AT_A_GLANCE = 12;

interface GraphViewProps {
  graph: GraphContent;
  layers: RepresentationLayer[];
  label: string;
  sceneKey: string;
}

export function GraphView({ graph, layers, label, sceneKey }: GraphViewProps) {
  const diagram = useMemo(() => diagramOf(graph, layers), [graph, layers]);
  const painters = useMemo(() => paintersOf(diagram), [diagram]);
  const [selectedId, select] = useState<string | null>(null);
  if (diagram.marks.length === 0)
    return <p class="representation-none">This graph has no nodes.</p>;

  const isSmall = diagram.marks.length <= MOST_NODES_AT_A_GLANCE;
  const selected = diagram.marks.find(({ id }) => id === selectedId);
  return (
    <div class={isSmall ? "representation-graph small" : "representation-graph"}>
      <Canvas
        pane="Graph"
        label={label}
        sceneKey={`workbench ${sceneKey}`}
        scene={diagram}
        leastOpeningZoom={LEAST_READABLE_ZOOM}
        {...painters}
        selectedId={selected?.id ?? null}
        onSelect={select}
        details={selected && <NodeDetails card={selected} diagram={diagram} />}
      />
    </div>
  );
}

function NodeDetails({ card, diagram: { marks, connections } }: { card: Card; diagram: Diagram }) {
  const relations = connections.filter(({ from, to }) => [marks[from], marks[to]].includes(card));
  return (
    <div class="stack">
      <h4>{card.label}</h4>
      <Legend layers={card.layers} label="Its layers" />
      {relations.length > 0 && (
        <ul class="stack" aria-label="Its edges">
          {relations.slice(0, MOST_RELATIONS).map(({ from, to, caption, layers }, index) => (
            <li key={index}>
              {marks[from]?.label} <span class="muted">{caption || "→"}</span> {marks[to]?.label}{" "}
              <EvidenceLabels layers={layers} />
            </li>
          ))}
        </ul>
      )}
      {relations.length > MOST_RELATIONS && (
        <p class="muted">and {relations.length - MOST_RELATIONS} more</p>
      )}
    </div>
  );
}
