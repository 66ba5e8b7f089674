import type { Clue } from "../clues.ts";
import type { Point } from "../geometry.ts";
import type { Spots } from "../room.ts";

/** Draws all the clues of one rule, on a board of some size. */
export type Painter = (clues: readonly Clue[], size: number, spots: Spots) => SVGElement[];

export function eachCell(draw: (cell: Point, clue: Clue) => SVGElement[]): Painter {
  return (clues) => clues.flatMap((clue) => clue.cells.flatMap((cell) => draw(cell, clue)));
}

export function eachLine(draw: (line: readonly Point[], clue: Clue) => SVGElement[]): Painter {
  return (clues) => clues.flatMap((clue) => clue.lines.flatMap((line) => draw(line, clue)));
}
