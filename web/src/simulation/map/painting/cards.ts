/** A card says less as it shrinks, until only its perspective is left. */

import { centreOf } from "../../../kit/canvas/geometry";
import type { Frame, Point } from "../../../kit/canvas/scene";
import { pathOf } from "../../../kit/canvas/shapes";
import { fontOf, lineOf, linesOf, writeLines } from "../../../kit/canvas/type";
import { percent } from "../../panel/values";
import type { NodeMark, Picture } from "../layout/picture";
import { GLYPH, LOOKS, type Perspective } from "../perspectives";
import { briefClock, briefPosition, isRecorded, kindText } from "../words";

/** The least zoom for each. */
export const ZOOM = { whole: 0.7, source: 0.48, label: 0.3, name: 0.2 };
export const RADIUS = 7;

const PADDING = 9;
const SMALL = 10.5;

export function paintCard(frame: Frame, mark: NodeMark, view: Picture["view"]): void {
  const { context, transform } = frame;
  context.save();
  context.translate(mark.x, mark.y);
  context.textBaseline = "middle";
  paintPaper(frame, mark);
  if (transform.k < (view === "positions" ? ZOOM.name : ZOOM.label)) {
    const centre = centreOf({ ...mark, x: 0, y: 0 });
    paintGlyph(frame, mark.node.perspective, centre, mark.height * 0.6);
  } else if (transform.k >= ZOOM.whole) {
    (view === "positions" ? paintTag : paintRecord)(frame, mark);
  } else if (transform.k >= ZOOM.source && view === "evidence") paintBrief(frame, mark);
  else paintLabel(frame, mark, view);
  context.restore();
}

export function paintGlyph(
  { context, colours }: Frame,
  perspective: Perspective,
  centre: Point,
  size: number,
): void {
  const { glyph, hue, isSolid } = LOOKS[perspective];
  context.save();
  context.translate(centre.x - size / 2, centre.y - size / 2);
  context.scale(size / GLYPH, size / GLYPH);
  context.lineWidth = 1.5;
  context.strokeStyle = context.fillStyle = colours.hue(hue);
  if (isSolid) context.fill(pathOf(glyph));
  context.stroke(pathOf(glyph));
  context.restore();
}

function paintPaper({ context, colours, transform }: Frame, mark: NodeMark): void {
  const { dashes, isSolid } = LOOKS[mark.node.perspective];
  const scale = Math.max(1, 0.8 / transform.k);
  context.beginPath();
  context.roundRect(0, 0, mark.width, mark.height, RADIUS);
  context.fillStyle = isSolid ? colours.surface : colours.background;
  context.fill();
  context.lineWidth = 1.25 * scale;
  context.strokeStyle = colours.hue(mark.hue);
  context.setLineDash(dashes.map((dash) => dash * scale));
  context.stroke();
  context.setLineDash([]);
}

function paintRecord(frame: Frame, mark: NodeMark): void {
  const { context, colours } = frame;
  const { kind, perspective, confidence } = mark.node;
  paintGlyph(frame, perspective, { x: PADDING + 5, y: 13 }, 10);
  const sureness = confidence === null ? "" : percent(confidence);
  writeEnds(frame, mark, [`${kindText(kind)}, ${perspective}`, sureness], 13.5, { indent: 15 });

  context.font = fontOf(13, 600);
  context.fillStyle = colours.text;
  const label = linesOf(context, mark.label, mark.width - 2 * PADDING, 2);
  writeAbout(context, label, { x: PADDING, y: 39 }, 15.5);
  writeSource(frame, mark);
}

function paintTag(frame: Frame, mark: NodeMark): void {
  const { context, colours } = frame;
  paintGlyph(frame, mark.node.perspective, { x: PADDING + 5, y: 14 }, 10);
  context.font = fontOf(13, 600);
  context.fillStyle = colours.text;
  context.fillText(lineOf(context, mark.label, mark.width - 2 * PADDING - 15), PADDING + 15, 14.5);
  writeEnds(frame, mark, [briefPosition(mark.node.position), ""], 32);
  writeSource(frame, mark);
}

function paintBrief(frame: Frame, mark: NodeMark): void {
  const { context, colours } = frame;
  const { perspective, source } = mark.node;
  const corner = { x: PADDING + 18, y: 28 };
  paintGlyph(frame, perspective, { x: PADDING + 6, y: corner.y - 1 }, 14);
  context.font = fontOf(18, 500);
  context.fillStyle = colours.text;
  writeAbout(context, linesOf(context, mark.label, mark.width - corner.x - 4, 2), corner, 20);
  writeEnds(frame, mark, [source.recordId, briefClock(source)], mark.height - 14, { size: 15 });
}

/** However small a tag is, a recorded position never passes for an observed one. */
function paintLabel(frame: Frame, mark: NodeMark, view: Picture["view"]): void {
  const { context, colours, transform } = frame;
  const { position, perspective } = mark.node;
  const caveat = view === "positions" && position && isRecorded(position) ? ["(recorded)"] : [];
  // A whole floor is this small on a phone. The name takes the glyph's room, and grows if alone.
  const isBare = transform.k < ZOOM.label;
  const usual = transform.k < 0.42 ? 25 : transform.k < 0.56 ? 20 : 17;
  const size = isBare && caveat.length === 0 ? 29 : usual;
  const left = isBare ? PADDING : PADDING + size;
  const most = Math.floor((mark.height - 4) / (size * 1.1));
  if (!isBare) {
    paintGlyph(frame, perspective, { x: PADDING + size * 0.35, y: mark.height / 2 }, size * 0.75);
  }
  context.font = fontOf(size, 500);
  context.fillStyle = colours.text;
  const lines = linesOf(context, mark.label, mark.width - left - 4, most - caveat.length);
  writeAbout(context, [...lines, ...caveat], { x: left, y: mark.height / 2 + 1 }, size * 1.1);
}

function writeSource(frame: Frame, mark: NodeMark): void {
  const { source } = mark.node;
  const record = `${source.name}: ${source.recordId}`;
  writeEnds(frame, mark, [record, briefClock(source)], mark.height - 11.5);
}

/** Small print from both ends of a line. The left gives way to the right. */
function writeEnds(
  { context, colours }: Frame,
  { width }: NodeMark,
  [left, right]: [string, string],
  y: number,
  { indent = 0, size = SMALL } = {},
): void {
  context.font = fontOf(size);
  context.fillStyle = colours.muted;
  const room = width - 2 * PADDING - indent;
  const ending = lineOf(context, right, room * 0.7);
  const taken = Math.ceil(context.measureText(ending).width);
  context.fillText(ending, width - PADDING - taken, y);
  const opening = lineOf(context, left, room - (taken && taken + 6));
  context.fillText(opening, PADDING + indent, y);
}

/** As many lines above `middle` as below it. */
function writeAbout(
  context: CanvasRenderingContext2D,
  lines: string[],
  middle: Point,
  leading: number,
) {
  writeLines(context, lines, { x: middle.x, y: middle.y - (lines.length * leading) / 2 }, leading);
}
