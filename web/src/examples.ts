import type { SavedBoard } from "sudoku-check";

export const examples: readonly { name: string; board: SavedBoard }[] = [
  { name: "A repeated value", board: { size: 4, puzzle: "1..1..2..3..4..." } },
];
