import { ArrowLeft, ArrowRight, ChevronDown, EyeOff } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { Awaited } from "../../kit/ui/Awaited";
import { type Address, hrefOfGraph } from "../state/address";
import { type Edge, type Graph, type Node, otherEnd } from "../state/graph";
import type { Picture } from "../state/picture";
import { usePart } from "../state/use-part";
import { Abridged } from "./Abridged";
import { Fields } from "./Fields";
import { entriesBut, type FullEdge } from "./parts";
import { Sources } from "./References";
import { Section } from "./Section";

const PLACED = ["id", "from", "to", "relation", "evidenceClass", "rationale", "provenance"];

const { compare } = new Intl.Collator("en", { numeric: true });

export interface Shown {
  address: Address;
  graph: Graph;
  picture: Picture;
}

/**
 * Every relation of a node, as a step to its other end. They are in the order that the keyboard
 * visits them, and then come those that the filters hide.
 */
export function Relations({ shown, node }: { shown: Shown; node: Node }) {
  const directions = useMemo(() => {
    const edges = node.edges.toSorted(
      (one, other) =>
        Number(shown.picture.showsEdge(other)) - Number(shown.picture.showsEdge(one)) ||
        compare(one.relation, other.relation) ||
        compare(otherEnd(one, node).label, otherEnd(other, node).label),
    );
    const { Outgoing = [], Incoming = [] } = Object.groupBy(edges, ({ from }) =>
      from === node ? "Outgoing" : "Incoming",
    );
    return Object.entries({ Outgoing, Incoming }).filter(([, found]) => found.length > 0);
  }, [node, shown.picture]);

  return (
    <>
      {directions.map(([title, edges]) => (
        <Section key={title} title={title}>
          <Abridged entries={edges} noun="relation">
            {(some) => (
              <ul>
                {some.map((edge) => (
                  <Relation key={keyOfEdge(edge)} shown={shown} node={node} edge={edge} />
                ))}
              </ul>
            )}
          </Abridged>
        </Section>
      ))}
    </>
  );
}

/** Outlasts a change to the file, which a position does not. Twins are told apart by their order. */
function keyOfEdge(edge: Edge): string {
  const { from, to, relation } = edge;
  const fewer = from.edges.length < to.edges.length ? from.edges : to.edges;
  const twins = fewer.filter((it) => it.from === from && it.to === to && it.relation === relation);
  return JSON.stringify([from.id, to.id, relation, twins.indexOf(edge)]);
}

function Relation({ shown, node, edge }: { shown: Shown; node: Node; edge: Edge }) {
  const [isOpen, setOpen] = useState(false);
  const other = otherEnd(edge, node);
  const Arrow = edge.from === node ? ArrowRight : ArrowLeft;
  return (
    <li>
      <div class="relation">
        <a href={hrefOfGraph(shown.address, other.id)}>
          <Arrow class="muted" />
          <span>
            <span class="relation-name">{edge.relation}</span> <bdi>{other.label}</bdi>{" "}
            {!shown.picture.showsEdge(edge) && (
              <EyeOff class="muted" role="img" aria-label="hidden by the filters" />
            )}
          </span>
        </a>
        <button
          type="button"
          class="icon-button"
          aria-label={`Provenance of ${edge.from.label} ${edge.relation} ${edge.to.label}`}
          title="Provenance"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronDown />
        </button>
      </div>
      {isOpen && <Provenance shown={shown} edge={edge} />}
    </li>
  );
}

function Provenance({ shown, edge }: { shown: Shown; edge: Edge }) {
  const reply = usePart<FullEdge>(shown.address, shown.graph, { position: String(edge.position) });
  const full = reply.value;
  if (!full) return <Awaited reply={reply} />;
  return (
    <div class="relation-provenance">
      {full.rationale.trim() && <p class="verbatim">{full.rationale}</p>}
      <Fields
        entries={[["Evidence", full.evidenceClass], ["Id", full.id], ...entriesBut(full, PLACED)]}
      />
      <Sources sources={full.provenance} />
    </div>
  );
}
