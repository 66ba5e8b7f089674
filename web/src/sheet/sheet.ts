import { type BoardRecord, type SavedBoard, save, type Variant, values } from "sudoku-check";

/** The rules that were set by hand. Unlike a puzzle's own, they hold for what is pasted next. */
export interface Wishes {
  readonly variants: readonly Variant[];
  /** These hold only for boards of that size. */
  readonly boxes?: { box: string; size: number };
}

export const NO_WISHES: Wishes = { variants: [] };

/** All that the page knows of one board. It never changes: an edit makes a new one. */
export interface Sheet {
  readonly size: number;
  /** Its clues do not count. */
  readonly rules: SavedBoard;
  readonly wishes: Wishes;
  readonly clues: Uint8Array;
  /** The person's own entries, never in a cell that has a clue. */
  readonly answers: Uint8Array;
  /** A solution that came with the puzzle, and may be wrong. */
  readonly stored?: Uint8Array;
  /** The keys of a link that may hold rules which nothing checks. */
  readonly unchecked: readonly string[];
  readonly ignoresUnchecked: boolean;
  /** How its source wrote the first value and the last, if not as the numbers on the grid. */
  readonly symbols?: BoardRecord["symbols"];
}

export type Layer = "clues" | "answers";

/** Nearly every link states its rules in prose under this key, so it does not bar a verdict. */
export const PROSE_KEY = "ruleset";

/** @throws If `board` is malformed. */
export function sheetOf(board: SavedBoard): Sheet {
  const clues = values(board);
  return {
    size: Math.sqrt(clues.length),
    rules: save(board),
    wishes: NO_WISHES,
    clues,
    answers: new Uint8Array(clues.length),
    unchecked: [],
    ignoresUnchecked: false,
  };
}

export function sheetOfRecord(record: BoardRecord, ignoresUnchecked: boolean): Sheet {
  const sheet = sheetOf(record.saved);
  return {
    ...(record.entries ? withAnswers(sheet, values(record.entries.board)) : sheet),
    stored: record.solution && values(record.solution.board),
    unchecked: record.unchecked ?? [],
    ignoresUnchecked,
    symbols: record.symbols,
  };
}

/** Takes as answers those of `cells` that have no clue. */
export function withAnswers(sheet: Sheet, cells: Uint8Array): Sheet {
  return { ...sheet, answers: cells.map((value, index) => (sheet.clues[index] ? 0 : value)) };
}

/** The same sheet if nothing changes, so that undo has no empty steps. */
export function withValue(sheet: Sheet, layer: Layer, index: number, value: number): Sheet {
  if (filled(sheet)[index] === 0 && value === 0) return sheet;
  if (sheet[layer][index] === value && value !== 0) return sheet;
  const answers = sheet.answers.with(index, layer === "answers" ? value : 0);
  if (layer === "answers") return sheet.clues[index] ? sheet : { ...sheet, answers };
  const isSameClue = sheet.clues[index] === value;
  return { ...sheet, answers, clues: isSameClue ? sheet.clues : sheet.clues.with(index, value) };
}

/** Clearing the clues clears all that belonged to them, but leaves the rules. */
export function cleared(sheet: Sheet, layer: Layer): Sheet {
  const blanks = new Uint8Array(sheet.clues.length);
  if (layer === "answers") return { ...sheet, answers: blanks };
  return { ...sheet, clues: blanks, answers: blanks, stored: undefined, symbols: undefined };
}

/** The clues and the answers together. */
export function filled({ clues, answers }: Sheet): Uint8Array {
  return clues.map((clue, index) => clue || (answers[index] ?? 0));
}

export function hasAnswers(sheet: Sheet): boolean {
  return sheet.answers.some(Boolean);
}

/** The keys that bar a verdict unless they are ignored. */
export function unknownKeys(sheet: Sheet): string[] {
  return sheet.unchecked.filter((key) => key !== PROSE_KEY);
}

export function isVerdictBarred(sheet: Sheet): boolean {
  return !sheet.ignoresUnchecked && unknownKeys(sheet).length > 0;
}
