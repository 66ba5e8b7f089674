/** Marks that run from cell to cell. The style sheet gives each kind its width and dashes. */

import { endsOf, HALF_CELL, middleOf, move, type Point, SIDES, trim } from "../geometry.ts";
import { outline } from "../outline.ts";
import { chevron, circle, crossbar, label, path, polygon, polyline } from "../shapes.ts";
import { eachLine, type Painter } from "./painter.ts";

const BULB_RADIUS = 0.37;
const RING_RADIUS = 0.39;
const INNER_RING_RADIUS = 0.33;
const DIAMOND_REACH = 0.45;
const END_BAR_REACH = 0.2;
const ARROWHEAD_DEPTH = 0.15;
const TAG = { radius: 0.14, height: 0.2 };

export const plainLines = eachLine((line) => [polyline("line", line)]);

/** Two strokes, one over the other: a hollow core, or the teeth of a zip. */
export function overlaidLines(overlay: "core" | "teeth"): Painter {
  return eachLine((line) => [polyline("line", line), polyline(overlay, line)]);
}

export const thermometers = eachLine((line) => [
  polyline("line", line),
  ...line.slice(0, 1).map((bulb) => circle("solid", bulb, BULB_RADIUS)),
]);

export const palindromes = eachLine((line) => [
  polyline("line", line),
  ...endsOf(line).map(({ at, inward }) => crossbar("line", at, inward, END_BAR_REACH)),
]);

export const whispers = eachLine((line, { value }) => {
  const stroke = polyline("line", line);
  if (value === "" || line.length < 2) return [stroke];
  const at = middleOf(line.slice(0, 2));
  return [stroke, circle("disc", at, TAG.radius), label("", at, TAG.height, value)];
});

function ringedLines(radii: readonly number[]): Painter {
  return eachLine((line) => [
    polyline("line", trim(line, RING_RADIUS, RING_RADIUS)),
    ...endsOf(line).flatMap(({ at }) => radii.map((radius) => circle("fine", at, radius))),
  ]);
}

export const betweenLines = ringedLines([RING_RADIUS]);

export const doubleArrows = ringedLines([RING_RADIUS, INNER_RING_RADIUS]);

export const lockoutLines = eachLine((line) => {
  const ends = endsOf(line);
  const [atStart = 0, atEnd = 0] = ends.map(
    ({ inward: [x, y] }) => DIAMOND_REACH / (Math.abs(x) + Math.abs(y)),
  );
  const diamond = (at: Point) => SIDES.map((side) => move(at, side, DIAMOND_REACH));
  return [
    polyline("line", trim(line, atStart, atEnd)),
    ...ends.map(({ at }) => polygon("fine", diamond(at))),
  ];
});

/** The bulb is an outline with fully round corners: a circle for one cell, a pill for more. */
export const arrows: Painter = (clues) =>
  clues.flatMap(({ cells, lines }) => [
    path("fine", outline(cells, HALF_CELL - RING_RADIUS, RING_RADIUS)),
    ...lines.flatMap(shaft),
  ]);

function shaft(line: readonly Point[]): SVGElement[] {
  const [, tip] = endsOf(line);
  if (!tip) return [];
  return [
    polyline("fine", trim(line, RING_RADIUS, 0)),
    chevron(tip.at, tip.inward, -ARROWHEAD_DEPTH),
  ];
}
