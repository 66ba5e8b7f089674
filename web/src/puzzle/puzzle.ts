import { type BoardRecord, type SavedBoard, save, values } from "sudoku-check";
import { spell } from "./notation.ts";

/** All that the page knows of one puzzle. It never changes: an edit makes a new one. */
export interface Puzzle {
  readonly size: number;
  /** Its clues do not count. */
  readonly rules: SavedBoard;
  readonly clues: Uint8Array;
  /** The person's own entries, never in a cell that has a clue. */
  readonly answers: Uint8Array;
  /** A solution that came with the puzzle, and may be wrong. */
  readonly stored?: Uint8Array;
  /** The signs of rules that nothing checks, and how strong they are. */
  readonly unchecked: readonly string[];
  readonly sign: NonNullable<SavedBoard["sign"]>;
  readonly title?: string;
  /** How its source wrote the first value and the last, if not as the numbers on the grid. */
  readonly symbols?: BoardRecord["symbols"];
}

export type Layer = "clues" | "answers";

/** @throws If `saved` is malformed. */
export function puzzleOf(saved: SavedBoard): Puzzle {
  const { solution, entries, unchecked = [], sign = "strong", title, ...board } = saved;
  const clues = values(board);
  const cellsOf = (filled: NonNullable<typeof solution>) => {
    const cells = values(filled);
    if (cells.length !== clues.length) throw new Error("its boards differ in size");
    return cells;
  };
  const played = entries === undefined ? clues : cellsOf(entries);
  if (played.some((value, index) => value && clues[index] && value !== clues[index])) {
    throw new Error("an answer stands in the place of a clue");
  }
  return {
    size: Math.sqrt(clues.length),
    rules: save(clues, { rules: board }),
    clues,
    answers: played.map((value, index) => (clues[index] ? 0 : value)),
    stored: solution === undefined ? undefined : cellsOf(solution),
    unchecked,
    sign: unchecked.length > 0 ? sign : "none",
    title: typeof title === "string" ? title : undefined,
  };
}

export function puzzleOfRecord({
  saved,
  title,
  symbols,
}: BoardRecord & { title?: string }): Puzzle {
  // That A follows 9 goes without saying.
  return { ...puzzleOf({ ...saved, title }), symbols: symbols?.[0] === "1" ? undefined : symbols };
}

/** The reverse of {@link puzzleOf}. The verdict, the address and the copied text all come from it. */
export function savedOf(puzzle: Puzzle): SavedBoard {
  const { size, rules, clues, stored, unchecked, sign, title } = puzzle;
  return {
    title,
    ...save(clues, { rules }),
    entries: hasAnswers(puzzle) ? spell(filled(puzzle), size) : undefined,
    solution: stored && spell(stored, size),
    unchecked: unchecked.length > 0 ? unchecked : undefined,
    // With this, no reader seeks more signs in the title.
    sign: unchecked.length > 0 || title !== undefined ? sign : undefined,
  };
}

/** The same puzzle if nothing changes, so that undo has no empty steps. */
export function withValue(puzzle: Puzzle, layer: Layer, index: number, value: number): Puzzle {
  const { clues, answers } = puzzle;
  if (layer === "answers") {
    const isSame = clues[index] || answers[index] === value;
    return isSame ? puzzle : { ...puzzle, answers: answers.with(index, value) };
  }
  if (clues[index] === value && !answers[index]) return puzzle;
  return {
    ...puzzle,
    clues: clues[index] === value ? clues : clues.with(index, value),
    answers: answers.with(index, 0),
  };
}

/** The clues and the answers together. */
export function filled({ clues, answers }: Puzzle): Uint8Array {
  return clues.map((clue, index) => clue || (answers[index] ?? 0));
}

export function hasAnswers(puzzle: Puzzle): boolean {
  return puzzle.answers.some(Boolean);
}

/** Whether its clues say all there is to say. */
export function isBare(puzzle: Puzzle): boolean {
  const isPlain = ([key, value]: [string, unknown]) =>
    key === "size" || key === "puzzle" || value === undefined;
  return Object.entries(savedOf(puzzle)).every(isPlain);
}

/** Whether there is nothing yet to judge. A killer has no clues either, but it has cages. */
export function isBlank(puzzle: Puzzle): boolean {
  return !puzzle.clues.some(Boolean) && isBare(puzzle);
}
