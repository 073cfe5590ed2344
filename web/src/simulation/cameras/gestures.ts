import type { Lens } from "../state/lens";
import { clamp } from "../state/steering";

// One notch of a mouse wheel is 100 px or more, and a trackpad sends many small parts of that.
const WHEEL_STEP_PX = 100;
// A trackpad's pinch arrives as a wheel with Ctrl, in far smaller amounts.
const PINCH_STEP_PX = 20;
// A click that only selects a camera must not take it from its producer.
const DRAG_SLACK_PX = 4;

/** Passes the wheel and drags on an element, which holds a canvas, to its lens. */
export function listenForGestures(surface: HTMLElement, lens: Lens): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  let drag: { pointerId: number; x: number; y: number; slack: number } | null = null;

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const perStep = inPixels ? (event.ctrlKey ? PINCH_STEP_PX : WHEEL_STEP_PX) : 1;
    const { left, top, width, height } = surface.getBoundingClientRect();
    lens.zoom(clamp(event.deltaY / perStep, -1, 1), {
      x: (event.clientX - left) / width - 0.5,
      y: (event.clientY - top) / height - 0.5,
    });
  };

  const onDown = ({ button, isPrimary, pointerId, clientX: x, clientY: y }: PointerEvent) => {
    if (button !== 0 || !isPrimary) return;
    surface.setPointerCapture(pointerId);
    drag = { pointerId, x, y, slack: DRAG_SLACK_PX };
  };

  const onMove = ({ pointerId, clientX: x, clientY: y }: PointerEvent) => {
    if (drag?.pointerId !== pointerId || Math.hypot(drag.x - x, drag.y - y) < drag.slack) return;
    const width = surface.querySelector("canvas")?.getBoundingClientRect().width;
    // The picture follows the hand, so the camera goes the other way.
    if (width) lens.pan((drag.x - x) / width, (drag.y - y) / width);
    drag = { pointerId, x, y, slack: 0 };
  };

  const onRelease = () => {
    drag = null;
  };

  surface.addEventListener("wheel", onWheel, options);
  surface.addEventListener("pointerdown", onDown, options);
  surface.addEventListener("pointermove", onMove, options);
  surface.addEventListener("lostpointercapture", onRelease, options);
  return () => listening.abort();
}
