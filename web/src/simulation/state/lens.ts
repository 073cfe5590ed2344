/** Where one camera's gestures go: to its producer if it can be steered, else into the picture. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Camera } from "../../kit/wire";
import { type Browse, confined, extentOf, type Point, WHOLE, zoomed } from "./framing";
import type { Player } from "./player";
import type { Remote } from "./remote";
import { STEPS_PER_WIDTH, Steering } from "./steering";

const ZOOM_PER_STEP = 1.25;
const CENTRE = { x: 0, y: 0 };

export class Lens {
  readonly steering: Steering;
  readonly #browse = signal(WHOLE);

  constructor(
    readonly camera: ReadonlySignal<Camera>,
    private readonly player: Player,
    private readonly remote: Remote,
  ) {
    this.steering = new Steering(remote, camera.peek().id);
  }

  /** Confined on reading too, because the shape may have changed since. */
  readonly browse: ReadonlySignal<Browse> = computed(() =>
    confined(this.camera.value, this.#browse.value),
  );

  get isBrowsed(): boolean {
    const { zoom, x, y } = this.browse.value;
    return zoom !== WHOLE.zoom || x !== WHOLE.x || y !== WHOLE.y;
  }

  /** Steering a held picture would move a camera that the operator cannot see. */
  steers(command: "pan" | "zoom" | "auto"): boolean {
    return !this.player.isHeld.value && this.remote.offered(command) !== undefined;
  }

  /** Looks further right and down. Both count in widths of the picture. */
  pan(dx: number, dy: number): void {
    if (this.steers("pan")) {
      this.steering.pan(dx * STEPS_PER_WIDTH, dy * STEPS_PER_WIDTH);
      return;
    }
    const { zoom, x, y } = this.browse.value;
    const { width, height } = this.camera.value;
    this.#browse.value = { zoom, x: x + dx, y: y + (dy * width) / height };
  }

  /** One press of an arrow key. */
  nudge(x: number, y: number): void {
    const inView = 2 / extentOf(this.camera.value, this.browse.value.zoom).x;
    const distance = (this.steers("pan") ? 1 : inView) / STEPS_PER_WIDTH;
    this.pan(x * distance, y * distance);
  }

  /** In steps outwards. */
  zoom(steps: number, about: Point = CENTRE): void {
    if (this.steers("zoom")) {
      this.steering.zoom(steps);
      return;
    }
    const factor = ZOOM_PER_STEP ** -steps;
    this.#browse.value = zoomed(this.camera.value, this.browse.value, factor, about);
  }

  reset(): void {
    this.#browse.value = WHOLE;
  }
}
