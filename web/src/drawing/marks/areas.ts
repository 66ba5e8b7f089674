/** Marks that cover a set of cells. */

import { firstInReadingOrder, HALF_CELL, move, type Point } from "../geometry.ts";
import { outline } from "../outline.ts";
import { label, path, polyline, rectangle, textWidth } from "../shapes.ts";
import type { Painter } from "./painter.ts";

const CAGE = { inset: 0.085, nesting: 0.055, deepest: 3, radius: 0.04 };
const SUM = { height: 0.23, left: 0.055, top: 0.165, padding: 0.04 };
const SHADE = { inset: 0.045, radius: 0.1 };
const LETTER = { offset: [0.32, 0.32], height: 0.2 } as const;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** A cage that overlaps earlier ones lies further in, and its sum follows theirs. */
export const cages: Painter = (clues) => {
  const depths = new Map<string, number>();
  const sums = new Map<string, { cell: Point; values: string[] }>();
  const outlines = clues.map(({ cells, value }) => {
    const depth = Math.max(0, ...cells.map((cell) => depths.get(String(cell)) ?? 0));
    for (const cell of cells) depths.set(String(cell), depth + 1);
    const cell = firstInReadingOrder(cells);
    if (cell && Number(value) > 0) {
      sums.set(String(cell), { cell, values: [...(sums.get(String(cell))?.values ?? []), value] });
    }
    const inset = CAGE.inset + Math.min(depth, CAGE.deepest) * CAGE.nesting;
    return path("cage", outline(cells, inset, CAGE.radius));
  });
  const labels = [...sums.values()].flatMap(({ cell, values }) => cageSum(cell, values.join("/")));
  return [...outlines, ...labels];
};

function cageSum(cell: Point, text: string): SVGElement[] {
  const width = textWidth(text, SUM.height);
  const at = move(cell, [SUM.left + width / 2 - HALF_CELL, SUM.top - HALF_CELL]);
  return [
    rectangle("backing", at, width + SUM.padding, SUM.height),
    label("", at, SUM.height, text),
  ];
}

function shade(cells: readonly Point[]): SVGElement {
  return path("wash", outline(cells, SHADE.inset, SHADE.radius));
}

export const shadedRegions: Painter = (clues) => clues.map(({ cells }) => shade(cells));

export const clones: Painter = (clues) =>
  clues.flatMap(({ cells, cloneCells }, index) =>
    [cells, cloneCells].flatMap((copy) => [
      shade(copy),
      ...copy.map((cell) => label("", move(cell, LETTER.offset), LETTER.height, letters(index))),
    ]),
  );

/** Counts a to z, then aa, ab and so on. Lower case, since capitals are values on large boards. */
function letters(index: number): string {
  const rounds = Math.floor(index / ALPHABET.length);
  return (rounds > 0 ? letters(rounds - 1) : "") + ALPHABET.charAt(index % ALPHABET.length);
}

export const fallingDiagonal: Painter = (_, size) => [
  polyline("fine", [
    [0, 0],
    [size, size],
  ]),
];

export const risingDiagonal: Painter = (_, size) => [
  polyline("fine", [
    [0, size],
    [size, 0],
  ]),
];
