/** Marks on the edge or the corner where cells meet. */

import { heading, middleOf, move, type Point, turnRight } from "../geometry.ts";
import type { Spots } from "../room.ts";
import { circle, fittedHeight, label } from "../shapes.ts";
import type { Painter } from "./painter.ts";

const DOT = { radius: 0.11, numberedRadius: 0.14, height: 0.21, width: 0.23 };
const XV = { radius: 0.15, height: 0.32 };
const QUADRUPLE = { radius: 0.26, height: 0.2, width: 0.4 };

/** How far along an edge its second and third marks lie. */
const BESIDE = 0.29;

function spotBetween(cells: readonly Point[], spots: Spots): Point {
  const middle = middleOf(cells);
  const [one = middle, other = middle] = cells;
  const along = turnRight(heading(one, other));
  return spots.take(middle, move(middle, along, BESIDE), move(middle, along, -BESIDE));
}

/** A dot shows its number only if that is not the usual one. */
export function dots(look: "white" | "black", usualValue: string): Painter {
  return (clues, _, spots) =>
    clues.flatMap(({ cells, value }) => {
      const at = spotBetween(cells, spots);
      if (value === "" || value === usualValue) return [circle(look, at, DOT.radius)];
      return [
        circle(look, at, DOT.numberedRadius),
        label(`on-${look}`, at, fittedHeight(value, DOT.height, DOT.width), value),
      ];
    });
}

export const xvLetters: Painter = (clues, _, spots) =>
  clues.flatMap(({ cells, value }) => {
    const at = spotBetween(cells, spots);
    return [circle("backing", at, XV.radius), label("", at, XV.height, value)];
  });

export const quadruples: Painter = (clues) =>
  clues.flatMap(({ cells, values }) => {
    const at = middleOf(cells);
    const perRow = values.length > 2 ? Math.ceil(values.length / 2) : values.length;
    const rows = [values.slice(0, perRow), values.slice(perRow)]
      .filter((row) => row.length > 0)
      .map((row) => row.join(" "));
    const height = Math.min(
      ...rows.map((row) => fittedHeight(row, QUADRUPLE.height, QUADRUPLE.width)),
    );
    const placeOf = (row: number): Point => move(at, [0, height], row - (rows.length - 1) / 2);
    return [
      circle("disc", at, QUADRUPLE.radius),
      ...rows.map((text, row) => label("", placeOf(row), height, text)),
    ];
  });
