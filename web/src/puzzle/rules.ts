/** The rules that the page's own controls can change. They belong to one puzzle, and go with it. */

import { type SavedBoard, save } from "sudoku-check";
import { type Puzzle, puzzleOf } from "./puzzle.ts";

export const CLASSIC_SIZE = 9;
export const NO_BOXES = "none";

/** The sides that books print. A pasted board may have any other. */
export const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16, 25];

export interface Toggle {
  label: string;
  fits(puzzle: Puzzle): boolean;
  isOn(rules: SavedBoard): boolean;
  /** The keys to change. An undefined one is removed. */
  keys(isOn: boolean): SavedBoard;
}

function flag(label: string, key: string): Toggle {
  return {
    label,
    fits: () => true,
    isOn: (rules) => rules[key] === true,
    keys: (isOn) => ({ [key]: isOn || undefined }),
  };
}

export const TOGGLES: readonly Toggle[] = [
  {
    label: "Windoku",
    fits: ({ size, rules }) => Number.isInteger(Math.sqrt(size)) && !rules.grid,
    isOn: (rules) => rules.variant?.includes("windoku") ?? false,
    keys: (isOn) => ({ variant: isOn ? ["windoku"] : undefined }),
  },
  flag("Anti-knight", "antiknight"),
  flag("Anti-king", "antiking"),
];

/** A puzzle may have either diagonal alone, which a tick could not show. */
export const DIAGONALS: Record<string, SavedBoard> = {
  None: { "diagonal-": undefined, "diagonal+": undefined },
  Both: { "diagonal-": true, "diagonal+": true },
  "From top left": { "diagonal-": true, "diagonal+": undefined },
  "From bottom left": { "diagonal-": undefined, "diagonal+": true },
};

export function diagonalsOf(rules: SavedBoard): string {
  const fits = (keys: SavedBoard) => Object.entries(keys).every(([key, it]) => rules[key] === it);
  return Object.entries(DIAGONALS).find(([, keys]) => fits(keys))?.[0] ?? "";
}

/** Every shape of box for this side, the usual one first: the squarest, and wide before tall. */
export function boxShapes(size: number): string[] {
  const oddness = (height: number) => Math.abs(height - size / height);
  const shapes = Array.from({ length: size }, (_, height) => height)
    .filter((height) => height > 1 && size % height === 0)
    .sort((one, other) => oddness(one) - oddness(other))
    .map((height) => `${height}x${size / height}`);
  return [...shapes, NO_BOXES];
}

/** The shape of the boxes, or undefined if the board has regions of its own. */
export function boxShapeOf({ size, rules }: Puzzle): string | undefined {
  const hasRegions = rules.regions ?? rules.grid?.flat().some((cell) => "region" in cell);
  return rules.box ?? (hasRegions ? undefined : boxShapes(size)[0]);
}

export function blankPuzzle(size: number): Puzzle {
  return puzzleOf(save(new Uint8Array(size * size), { box: boxShapes(size)[0] }));
}

/** @throws If the rules do not go together. */
export function withRules(puzzle: Puzzle, keys: SavedBoard): Puzzle {
  return { ...puzzle, rules: save(puzzle.clues, { rules: { ...puzzle.rules, ...keys } }) };
}
