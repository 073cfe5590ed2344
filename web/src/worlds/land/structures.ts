/** Buildings, towers, plain blocks and rooms, as boxes under a roof. */

import type { Placement, WorldMap } from "../../kit/wire";
import { mixed, type Rgb, rgbOf, shaded } from "./colors";
import { type Box, type Footprint, placed, spotOf } from "./geometry";

const ROOM_HEIGHT = 3;

const FOUNDATION = 4;
const TILES: Rgb = [0.55, 0.25, 0.2];
const GLASS: Rgb = [0.2, 0.27, 0.35];
const DOOR: Rgb = [0.33, 0.22, 0.14];
const MOST_WINDOWS = 8;
/** The share of its height that the walls take, for the kinds that have a roof. */
const WALL_SHARES = new Map([
  ["building", 0.62],
  ["tower", 0.82],
]);

export interface Roof extends Footprint {
  bottom: number;
  top: number;
  color: Rgb;
  opens: boolean;
}

/** A room that stands apart has no `placement`. The ground under one that `levels` is made flat. */
export interface Structure extends Footprint {
  placement: Placement | null;
  interior: WorldMap | null;
  floor: number;
  levels: boolean;
  color: Rgb;
  boxes: Box[];
  roof: Roof | null;
}

export function structureOf(placement: Placement, floor: number, interior?: WorldMap): Structure {
  const { kind, sizeMeters, positionMeters, yawDegrees } = placement.landmark;
  const [width = 1, height = 1, depth = 1] = sizeMeters;
  const yaw = (yawDegrees * Math.PI) / 180;
  const footprint = { ...spotOf(positionMeters), halfX: width / 2, halfZ: depth / 2, yaw };
  const color = rgbOf(placement.landmark.color);
  const share = WALL_SHARES.get(interior ? "building" : kind.toLowerCase());
  const eaves = floor + height * (share ?? 1);
  const body: Box = { ...footprint, bottom: floor - FOUNDATION, top: eaves, color, body: "solid" };
  const common = { ...footprint, placement, interior: interior ?? null, floor, color };
  if (!share) return { ...common, levels: false, boxes: [body], roof: null };

  const roof: Roof = {
    ...footprint,
    halfX: footprint.halfX + 0.4,
    halfZ: footprint.halfZ + 0.4,
    bottom: eaves,
    top: floor + height,
    color: mixed(TILES, color, 0.25),
    opens: interior !== undefined,
  };
  const boxes = interior
    ? roomIn(footprint, interior, floor, eaves, color)
    : [body, ...openingsOf(footprint, floor, eaves)];
  return { ...common, levels: true, boxes, roof };
}

export function roomApart(map: WorldMap): Structure {
  const { rows = [], cellSizeMeters = 1, originMeters = [] } = map.grid ?? {};
  const halfX = ((rows[0]?.length ?? 1) * cellSizeMeters) / 2;
  const halfZ = (rows.length * cellSizeMeters) / 2;
  const corner = spotOf(originMeters);
  const footprint = { x: corner.x + halfX, z: corner.z + halfZ, halfX, halfZ, yaw: 0 };
  const color = rgbOf(map.wallColor);
  const boxes = roomIn(footprint, map, 0, ROOM_HEIGHT, color);
  return {
    ...footprint,
    placement: null,
    interior: map,
    floor: 0,
    levels: false,
    color,
    boxes,
    roof: null,
  };
}

/** The grid is stretched over the footprint. */
function roomIn(
  footprint: Footprint,
  map: WorldMap,
  floor: number,
  top: number,
  color: Rgb,
): Box[] {
  const rows = map.grid?.rows ?? [];
  const cellX = (2 * footprint.halfX) / (rows[0]?.length ?? 1);
  const cellZ = (2 * footprint.halfZ) / rows.length;
  const walls = rows.flatMap((row, line) =>
    [...row.matchAll(/#+/g)].map(({ index, 0: run }): Box => {
      const x = (index + run.length / 2) * cellX - footprint.halfX;
      const z = (line + 0.5) * cellZ - footprint.halfZ;
      const size = { halfX: (run.length * cellX) / 2, halfZ: cellZ / 2, yaw: footprint.yaw };
      return { ...placed(footprint, x, z), ...size, bottom: floor, top, color, body: "barrier" };
    }),
  );
  const boards = rgbOf(map.floorColor);
  return [
    { ...footprint, bottom: floor - 1, top: floor + 0.04, color: boards, body: "none" },
    ...walls,
  ];
}

/** A closed door on the side that faces its own +z, and a row of windows under the eaves. */
function openingsOf(footprint: Footprint, floor: number, eaves: number): Box[] {
  const { halfX, halfZ, yaw } = footprint;
  if (eaves - floor < 2.3 || halfX < 1) return [];
  const panel = (x: number, z: number, bottom: number, top: number, color: Rgb): Box => {
    const size = { halfX: 0.45, halfZ: 0.05, yaw };
    return { ...placed(footprint, x, z), ...size, bottom, top, color, body: "none" };
  };
  const count = Math.min(Math.max(Math.floor(halfX / 1.1), 1), MOST_WINDOWS);
  const sill = eaves - 1.3;
  const boxes = [panel(0, halfZ, floor, floor + 2, DOOR)];
  for (let at = 0; at < count; at++) {
    const x = ((2 * at + 1) / count - 1) * halfX;
    boxes.push(panel(x, -halfZ, sill, sill + 0.8, shaded(GLASS, 0.9)));
    const isOverTheDoor = Math.abs(x) < 1 && sill < floor + 2.2;
    if (!isOverTheDoor) boxes.push(panel(x, halfZ, sill, sill + 0.8, GLASS));
  }
  return boxes;
}
