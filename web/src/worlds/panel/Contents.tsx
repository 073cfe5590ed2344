import { Facts } from "../../kit/ui/Facts";
import type { Gate } from "../land/land";
import type { Tour } from "../tour";

/** All that the world holds, as text: the way in for a keyboard or a screen reader. */
export function Contents({ tour, onGo }: { tour: Tour; onGo: (gate: Gate) => void }) {
  const { exterior, gates, world } = tour.land;
  const { terrain, notShown, notShownCount } = world;
  const isSampled = terrain.authority === "sampled-source";
  return (
    <aside class="world-contents" aria-label="Contents">
      <h2 class="eyebrow">Landmarks</h2>
      {exterior.structures.length === 0 && <p class="muted">None</p>}
      <ul>
        {exterior.structures.map((structure, at) => (
          <li key={at}>
            <button
              type="button"
              aria-pressed={tour.selected.value === structure}
              onClick={() => tour.select(structure)}
            >
              {structure.placement?.landmark.displayName}{" "}
              <span class="muted">{structure.placement?.landmark.kind}</span>
            </button>
          </li>
        ))}
      </ul>
      {gates.length > 0 && <h2 class="eyebrow">Portals</h2>}
      <ul>
        {gates.map((gate, at) => (
          <li key={at}>
            <button type="button" title="Go there" onClick={() => onGo(gate)}>
              {gate.name} {gate.inactiveBecause && <span class="badge">Inactive</span>}
            </button>
            {gate.inactiveBecause && <p class="muted">{gate.inactiveBecause}</p>}
          </li>
        ))}
      </ul>
      {notShownCount > 0 && <h2 class="eyebrow">Not shown</h2>}
      <ul>
        {notShown.map(({ path, reason }, at) => (
          <li key={at}>
            <code>{path}</code>
            <p class="muted">{reason}</p>
          </li>
        ))}
      </ul>
      {notShownCount > notShown.length && <p>And {notShownCount - notShown.length} more</p>}
      <details>
        <summary class="eyebrow">Details</summary>
        <Facts
          facts={{
            Source: world.identity.sourceLabel,
            Terrain: `${terrain.columns} × ${terrain.rows}, every ${terrain.cellSizeMeters} m`,
            Receipt: isSampled ? "Its size, hash and ids match" : "None is needed",
            "SHA-256": world.sha256,
          }}
        />
      </details>
    </aside>
  );
}
