import "./provenance.css";
import { Facts } from "../ui/Facts";
import type { Origin } from "../wire";
import { tellFrame } from "./frame";
import { tellViewpoint } from "./viewpoint";

/** An origin in plain words, and the `facts` that belong under Details. */
export interface Told {
  source: string;
  moment?: string;
  /** Where in this page it can be seen again. */
  href?: string;
  facts: Record<string, string | false>;
}

/** A feature that attaches images adds its kind here. */
const TELLERS = new Map([
  ["frame", tellFrame],
  ["viewpoint", tellViewpoint],
]);

function tellAny({ kind, id }: Origin): Told {
  return { source: `From a ${kind}`, facts: { Id: id } };
}

export function tell(origin: Origin): Told {
  return (TELLERS.get(origin.kind) ?? tellAny)(origin);
}

/** Where the image with this hash came from, and when. */
export function Provenance({ origin, sha256 }: { origin: Origin; sha256: string }) {
  const { source, moment, href, facts } = tell(origin);
  return (
    <div class="provenance">
      <p class="provenance-source">{href ? <a href={href}>{source}</a> : source}</p>
      {moment && <p>{moment}</p>}
      <details>
        <summary class="eyebrow">Details</summary>
        <Facts facts={{ ...facts, "Image SHA-256": sha256 }} />
      </details>
    </div>
  );
}
