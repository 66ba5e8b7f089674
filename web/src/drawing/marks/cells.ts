/** Marks within one cell. They leave its middle clear or pale, for the digit. */

import { among, HALF_CELL, move, type Point, SIDES } from "../geometry.ts";
import { chevron, circle, fittedHeight, label, rectangle } from "../shapes.ts";
import { eachCell, type Painter } from "./painter.ts";

const ODD_RADIUS = 0.38;
const EVEN_WIDTH = 0.7;
const CHEVRON = { edgeGap: 0.06, depth: 0.08, reach: 0.12 };
const INDEXER_LETTER_HEIGHT = 0.2;
const PENCIL_MARKS = { offset: [0, 0.29], height: 0.19, width: 0.56 } as const;

export const oddCircles = eachCell((cell) => [circle("parity", cell, ODD_RADIUS)]);

export const evenSquares = eachCell((cell) => [rectangle("parity", cell, EVEN_WIDTH)]);

/** Each chevron reads as a "less than" sign, so it points to the smaller of two cells. */
export function extremes(pointing: "in" | "out"): Painter {
  const sense = pointing === "out" ? 1 : -1;
  const tipDistance = HALF_CELL - CHEVRON.edgeGap - (pointing === "out" ? 0 : CHEVRON.depth);
  return (clues, size) => {
    const cells = clues.flatMap((clue) => clue.cells);
    const isMarked = among(cells);
    const isCompared = (other: Point) =>
      !isMarked(other) && other.every((at) => at > 0 && at < size);
    return cells.flatMap((cell) => [
      rectangle("wash", cell, 1),
      ...SIDES.filter((side) => isCompared(move(cell, side))).map((side) =>
        chevron(move(cell, side, tipDistance), side, sense * CHEVRON.depth, CHEVRON.reach),
      ),
    ]);
  };
}

/** Each kind has its own corner, since a cell may be an indexer of all three. */
export function indexers(letter: string, offset: Point): Painter {
  return eachCell((cell) => [
    rectangle("wash", cell, 1),
    label("", move(cell, offset), INDEXER_LETTER_HEIGHT, letter),
  ]);
}

export const pencilMarks = eachCell((cell, { values }) => {
  const text = values.join(values.some((value) => value.length > 1) ? " " : "");
  const height = fittedHeight(text, PENCIL_MARKS.height, PENCIL_MARKS.width);
  return [label("", move(cell, PENCIL_MARKS.offset), height, text)];
});
