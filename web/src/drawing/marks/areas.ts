/** Marks that cover a set of cells. */

import type { Clue } from "../clues.ts";
import { HALF_CELL, inReadingOrder, move, type Point } from "../geometry.ts";
import { outline } from "../outline.ts";
import { label, path, polyline, rectangle, textWidth } from "../shapes.ts";
import type { Painter } from "./painter.ts";

interface Note {
  cell: Point;
  text: string;
}

const CAGE = { insets: [0.085, 0.14, 0.195, 0.25], radius: 0.04 } as const;
const SUM = { height: 0.23, left: 0.055, top: 0.165, padding: 0.04 };
const SHADE = { inset: 0.045, radius: 0.1 };
const LETTER = { right: 0.4, down: 0.32, height: 0.2 };
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** One note for each cell, since several clues may write in the same corner. */
function joinByCell(notes: readonly Note[], separator: string): Note[] {
  const joined = new Map<string, Note>();
  for (const { cell, text } of notes) {
    const earlier = joined.get(String(cell));
    joined.set(String(cell), { cell, text: earlier ? earlier.text + separator + text : text });
  }
  return [...joined.values()];
}

export const cages: Painter = (clues, _, spots) => {
  const sums = clues.flatMap(({ cells, value }) => {
    const [first, ...others] = inReadingOrder(cells).map((cell) => move(cell, [1, 1], -HALF_CELL));
    if (!first || !(Number(value) > 0)) return [];
    return [{ cell: move(spots.take(first, ...others), [1, 1], HALF_CELL), text: value }];
  });
  return [...cageOutlines(clues), ...joinByCell(sums, "/").flatMap(cageSum)];
};

/** Cages that overlap get different insets, so that each can be followed. */
function cageOutlines(clues: readonly Clue[]): SVGElement[] {
  const taken = new Set<string>();
  return clues.map(({ cells }) => {
    const isFree = (inset: number) => cells.every((cell) => !taken.has(`${cell} ${inset}`));
    const inset = CAGE.insets.find(isFree) ?? CAGE.insets[0];
    for (const cell of cells) taken.add(`${cell} ${inset}`);
    return path("cage", outline(cells, inset, CAGE.radius));
  });
}

function cageSum({ cell, text }: Note): SVGElement[] {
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

export const clones: Painter = (clues) => {
  // f-puzzles lists each pair twice, once from either side.
  const pairs = new Map(
    clues.map(({ cells, cloneCells }) => [
      [cells, cloneCells].map(String).sort().join(" "),
      [cells, cloneCells],
    ]),
  );
  const notes = [...pairs.values()].flatMap((pair, index) =>
    pair.flat().map((cell) => ({ cell, text: letters(index) })),
  );
  return [...[...pairs.values()].flat().map(shade), ...joinByCell(notes, ",").map(cloneLetters)];
};

function cloneLetters({ cell, text }: Note): SVGElement {
  const at = move(cell, [LETTER.right - textWidth(text, LETTER.height) / 2, LETTER.down]);
  return label("", at, LETTER.height, text);
}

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
