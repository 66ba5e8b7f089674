/** Clues in the margin. The shape around a number tells its kind. */

import { heading, move, type Point } from "../geometry.ts";
import { chevron, circle, crossbar, fittedHeight, label, polygon, polyline } from "../shapes.ts";
import { eachCell, type Painter } from "./painter.ts";

const NUMBER = { height: 0.38, width: 0.52 };
const FRAME_REACH = 0.33;
const SLICE = { distance: 0.27, reach: 0.25 };
const POINTER = { from: 0.31, to: 0.62, head: 0.1 };
const DOWN: Point = [0, 1];
const BUILDING: readonly Point[] = [
  [-0.3, 0.28],
  [-0.3, -0.22],
  [0, -0.4],
  [0.3, -0.22],
  [0.3, 0.28],
];

function framedNumbers(frame: (at: Point, direction?: Point) => SVGElement[]): Painter {
  return eachCell((at, { value, direction }) => [
    ...frame(at, direction),
    label("", at, fittedHeight(value, NUMBER.height, NUMBER.width), value),
  ]);
}

export const littleKillers = framedNumbers((at, direction) => {
  if (!direction) return [];
  const along = heading([0, 0], direction);
  const tip = move(at, along, POINTER.to);
  return [
    polyline("fine", [move(at, along, POINTER.from), tip]),
    chevron(tip, along, POINTER.head),
  ];
});

export const sandwiches = framedNumbers((at) =>
  [-SLICE.distance, SLICE.distance].map((distance) =>
    crossbar("fine", move(at, DOWN, distance), DOWN, SLICE.reach),
  ),
);

export const xSums = framedNumbers((at) => [circle("fine", at, FRAME_REACH)]);

export const skyscrapers = framedNumbers((at) => {
  const corners = BUILDING.map((corner) => move(at, corner));
  return [polygon("fine", corners)];
});
