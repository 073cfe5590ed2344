/** Choosing a stage for a canvas, and drawing on it for as long as it is on screen. */

import { paintMap } from "./map/painting";
import type { Stage, Tour } from "./tour";

const LONGEST_FRAME_SECONDS = 0.2;
const MINIMAP_MS = 100;
const MINIMAP_SCALE = { outside: 1.2, inside: 5 };

/** Null if this browser has no WebGL. three.js is fetched only if it does. */
export async function sceneOn(canvas: HTMLCanvasElement, tour: Tour): Promise<Stage | null> {
  const hasGpu = !isDrawnInSoftware();
  const context = canvas.getContext("webgl2", { antialias: hasGpu, alpha: false });
  if (!context) return null;
  const { SceneStage } = await import("./scene/stage");
  return new SceneStage(tour, canvas, context, hasGpu);
}

function isDrawnInSoftware(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const renderer = names ? String(probe?.getParameter(names.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

interface Performance {
  tour: Tour;
  stage: Stage;
  minimap: HTMLCanvasElement | null;
  onReady: () => void;
  signal: AbortSignal;
}

/** A picture that has not changed is not drawn again. */
export function perform({ tour, stage, minimap, onReady, signal }: Performance): void {
  let last = performance.now();
  let minimapDue = Infinity;

  const frame = (now: number) => {
    if (signal.aborted) return;
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME_SECONDS);
    last = now;
    if (tour.advance(stage, seconds)) {
      stage.draw();
      if (stage.isReady(tour.walker)) onReady();
      minimapDue = Math.min(minimapDue, now + MINIMAP_MS);
    }
    if (minimap && now >= minimapDue) {
      minimapDue = Infinity;
      const where = tour.walker.space.id === null ? "outside" : "inside";
      paintMap(minimap, tour, MINIMAP_SCALE[where], false);
    }
    requestAnimationFrame(frame);
  };
  tour.redraw();
  requestAnimationFrame(frame);
}
