import type { SavedBoard } from "sudoku-check";
import { centreOf, type Point } from "./geometry.ts";

/** One object under a rule's key, with its cells as points. What it lacks is empty. */
export interface Clue {
  cells: readonly Point[];
  cloneCells: readonly Point[];
  lines: readonly (readonly Point[])[];
  /** The diagonal step of a little killer. */
  direction: Point | undefined;
  value: string;
  values: readonly string[];
}

/** Finds the clues of one rule. */
export type Reader = (saved: SavedBoard, size: number) => Clue[];

const BLANK: Clue = {
  cells: [],
  cloneCells: [],
  lines: [],
  direction: undefined,
  value: "",
  values: [],
};

const CELL_NAME = /^R(\d+)C(\d+)$/i;

const DIRECTIONS = new Map<unknown, Point>([
  ["UL", [-1, -1]],
  ["UR", [1, -1]],
  ["DL", [-1, 1]],
  ["DR", [1, 1]],
]);

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function readCells(names: unknown): Point[] {
  return listOf(names).flatMap((name) => {
    const match = CELL_NAME.exec(String(name));
    return match ? [centreOf(Number(match[1]) - 1, Number(match[2]) - 1)] : [];
  });
}

function readClue(object: unknown): Clue {
  const fields: Readonly<Record<string, unknown>> = Object(object);
  return {
    cells: readCells(fields.cell ? [fields.cell] : fields.cells),
    cloneCells: readCells(fields.cloneCells),
    lines: listOf(fields.lines).map(readCells),
    direction: DIRECTIONS.get(fields.direction),
    value: String(fields.value ?? ""),
    values: listOf(fields.values).map(String),
  };
}

/** The objects under `key`. A rule for the whole board is one blank clue. */
export function under(key: string): Reader {
  return (saved) => (saved[key] === true ? [BLANK] : listOf(saved[key]).map(readClue));
}

/** An outside clue with no value is no rule. */
export function withValue(key: string): Reader {
  return (saved, size) => under(key)(saved, size).filter(({ value }) => value !== "");
}

export function negative(kind: string): Reader {
  return (saved) => (listOf(saved.negative).includes(kind) ? [BLANK] : []);
}

export const windows: Reader = (saved, size) => {
  if (![saved.variant].flat().includes("windoku")) return [];
  const side = Math.round(Math.sqrt(size));
  const starts = Array.from({ length: side - 1 }, (_, nth) => 1 + nth * (side + 1));
  const cellsFrom = (top: number, left: number) =>
    Array.from({ length: size }, (_, nth) =>
      centreOf(top + Math.floor(nth / side), left + (nth % side)),
    );
  return starts.flatMap((top) => starts.map((left) => ({ ...BLANK, cells: cellsFrom(top, left) })));
};

export const givenPencilMarks: Reader = (saved) =>
  (saved.grid ?? []).flatMap((cells, row) =>
    cells.flatMap((cell, column) => {
      const values = listOf(cell.givenPencilMarks).map(String);
      return values.length > 0 ? [{ ...BLANK, cells: [centreOf(row, column)], values }] : [];
    }),
  );
