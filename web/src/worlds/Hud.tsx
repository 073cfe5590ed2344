import { ArrowUp } from "lucide-preact";
import type { Tour } from "./tour";

/** What lies over the picture. */
export function Hud({ tour, isFlat }: { tour: Tour; isFlat: boolean }) {
  const gate = tour.nearGate.value;
  return (
    <>
      <div class="world-whereabouts" role="status">
        <p class="world-chip">{tour.place.value || "Loading…"}</p>
        {gate && (
          <p class="world-chip">
            Portal: {gate.name}
            {gate.inactiveBecause && `. Inactive. ${gate.inactiveBecause}`}
          </p>
        )}
      </div>
      <p class="world-chip world-hint">
        {tour.range.value === null
          ? `WASD to walk, ${isFlat ? "" : "drag to look, "}Space to jump, Shift to run`
          : "Scroll to zoom, click a landmark"}
      </p>
      <button
        type="button"
        class="world-chip world-walk"
        aria-label="Hold to walk forward"
        onPointerDown={() => tour.controls.hold("KeyW")}
        onPointerLeave={() => tour.controls.release("KeyW")}
        onPointerUp={() => tour.controls.release("KeyW")}
        onContextMenu={(event) => event.preventDefault()}
      >
        <ArrowUp />
      </button>
    </>
  );
}
