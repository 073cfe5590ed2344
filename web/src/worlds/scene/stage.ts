/** The world in three dimensions. Only this folder imports three.js, and it loads on first use. */

import {
  Color,
  ColorManagement,
  Fog,
  LinearSRGBColorSpace,
  MeshBasicMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import type { Whereabouts } from "../land/land";
import type { Structure } from "../land/structures";
import type { Stage, Tour } from "../tour";
import { Avatar } from "./avatar";
import { Backdrop } from "./backdrop";
import { aim } from "./camera";
import { Fixtures } from "./fixtures";
import { SIGHT, Streaming } from "./streaming";

// The file's colours go to the screen as they are.
ColorManagement.enabled = false;

const SKY = new Color(0.72, 0.83, 0.92);
const INDOORS = new Color(0.08, 0.07, 0.06);
const HIDES_THE_AVATAR_WITHIN = 1;
/** In metres. A frame costs by the triangle there, and the backdrop stands in for the rest. */
const EXACT_FROM_ABOVE_IN_SOFTWARE = 56;
/** From top to bottom. An upright screen needs more, to see anything to the sides. */
const DEGREES_SEEN = { wide: 60, upright: 80 };

export class SceneStage implements Stage {
  readonly turns = true;
  readonly #renderer: WebGLRenderer;
  readonly #material = new MeshBasicMaterial({ vertexColors: true });
  readonly #camera = new PerspectiveCamera();
  readonly #scene = new Scene();
  readonly #fog = new Fog(SKY);
  readonly #avatar = new Avatar(this.#material);
  readonly #streaming: Streaming;
  readonly #fixtures: Fixtures;
  #backdrop: Backdrop | undefined;

  constructor(
    private readonly tour: Tour,
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly hasGpu: boolean,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.#renderer.autoClear = false;
    this.#streaming = new Streaming(tour.land.exterior, this.#material);
    this.#fixtures = new Fixtures(tour, this.#material);
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#streaming.group, this.#fixtures.group, this.#avatar.group);
  }

  prepare(places: Whereabouts[]): boolean {
    return this.#streaming.prepare(places);
  }

  isReady(place: Whereabouts): boolean {
    return this.#streaming.isReady(place);
  }

  draw(): void {
    const { walker, land } = this.tour;
    const [range, isOutside] = [this.tour.range.peek(), walker.space === land.exterior];
    this.#fit();
    aim(this.#camera, this.tour);
    this.#fog.color = isOutside ? SKY : INDOORS;
    this.#fog.near = range === null ? SIGHT * 0.45 : range * 4;
    this.#fog.far = this.#camera.far;
    this.#streaming.group.visible = isOutside;
    const fromAbove = this.hasGpu ? SIGHT : EXACT_FROM_ABOVE_IN_SOFTWARE;
    this.#streaming.showWithin(range === null ? Infinity : fromAbove, walker);
    this.#fixtures.update(this.#camera.position);
    this.#avatar.update(walker, range);
    const { x, z } = this.#camera.position;
    const isClose = Math.hypot(x - walker.x, z - walker.z) < HIDES_THE_AVATAR_WITHIN;
    this.#avatar.group.visible = range !== null || !isClose;

    this.#renderer.setClearColor(this.#fog.color);
    this.#renderer.clear();
    this.#renderer.render(this.#scene, this.#camera);
    if (this.#showsBackdrop) {
      // Last, so that no pixel of it is drawn where the exact chunks are.
      this.#backdrop ??= new Backdrop(land.exterior);
      this.#renderer.render(this.#backdrop.group, this.#camera);
    }
  }

  structureAt(left: number, top: number): Structure | null {
    const { clientWidth, clientHeight } = this.canvas;
    const ray = new Raycaster();
    const pointer = new Vector2((2 * left) / clientWidth - 1, 1 - (2 * top) / clientHeight);
    ray.setFromCamera(pointer, this.#camera);
    const ground = this.#streaming.group.visible ? [this.#streaming.group] : [];
    const [hit] = ray.intersectObjects([...this.#fixtures.visibleParts, ...ground]);
    if (hit) return this.#fixtures.structureOf(hit.object) ?? null;
    return (this.#showsBackdrop && this.#backdrop?.structureOn(ray)) || null;
  }

  /** Losing the context frees all that it held. */
  dispose(): void {
    this.#renderer.dispose();
    if (!this.#renderer.getContext().isContextLost()) this.#renderer.forceContextLoss();
  }

  get #showsBackdrop(): boolean {
    const { range, walker, land } = this.tour;
    return range.peek() !== null && walker.space === land.exterior;
  }

  #fit(): void {
    const { canvas, hasGpu } = this;
    const pixelRatio = hasGpu ? Math.min(devicePixelRatio, 2) : 1;
    const width = Math.max(Math.round(canvas.clientWidth * pixelRatio), 1);
    const height = Math.max(Math.round(canvas.clientHeight * pixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height)
      this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.fov = DEGREES_SEEN[width < height ? "upright" : "wide"];
  }
}
