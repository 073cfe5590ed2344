/** How a camera's picture sits in its view. It is scaled and cropped, and never stretched. */

import { remembered } from "../../kit/storage";
import type { Camera } from "../../kit/wire";
import { clamp } from "./steering";

export const SHAPES = [
  ["wide", "Wide"],
  ["square", "Square"],
  ["frame", "Frame"],
] as const;
export const SCALINGS = [
  ["fill", "Fill"],
  ["fit", "Fit"],
] as const;

export type Shape = (typeof SHAPES)[number][0];
export type Scaling = (typeof SCALINGS)[number][0];

export const shape = remembered<Shape>("simulation.shape", "wide");
export const scaling = remembered<Scaling>("simulation.scaling", "fill");

const MOST_ZOOM = 16;

export interface Point {
  x: number;
  y: number;
}

/** A closer look. `x` and `y` are the point at the view's centre, as fractions of the picture. */
export interface Browse extends Point {
  zoom: number;
}

export const WHOLE: Browse = { zoom: 1, x: 0.5, y: 0.5 };

/** A view's width over its height. */
export function viewRatio(camera: Camera): number {
  if (shape.value === "frame") return camera.width / camera.height;
  return shape.value === "square" ? 1 : 16 / 9;
}

/** The picture's width and height as multiples of its view's. */
export function extentOf(camera: Camera, zoom: number): Point {
  const wider = camera.width / camera.height / viewRatio(camera);
  const x = zoom * (scaling.value === "fit" ? Math.min(1, wider) : Math.max(1, wider));
  return { x, y: x / wider };
}

/** The picture's edge never leaves the view's, and a picture smaller than the view is centred. */
export function confined(camera: Camera, { zoom, x, y }: Browse): Browse {
  const extent = extentOf(camera, zoom);
  const within = (centre: number, size: number) =>
    size <= 1 ? 0.5 : clamp(centre, 0.5 / size, 1 - 0.5 / size);
  return { zoom, x: within(x, extent.x), y: within(y, extent.y) };
}

/** `about` stays in place. It counts from the view's centre, in fractions of the view. */
export function zoomed(camera: Camera, browse: Browse, factor: number, about: Point): Browse {
  const zoom = clamp(browse.zoom * factor, 1, MOST_ZOOM);
  const [before, after] = [extentOf(camera, browse.zoom), extentOf(camera, zoom)];
  return confined(camera, {
    zoom,
    x: browse.x + about.x / before.x - about.x / after.x,
    y: browse.y + about.y / before.y - about.y / after.y,
  });
}
