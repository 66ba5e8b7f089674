/** What callers give, in the terms that the modules take. */

import type { SavedBoard } from "./types.js";

/** A board's cells as the library parses them, with the side if an array tells it. */
export interface Cells {
  text: string;
  size?: number;
}

/** `value`, which may be left out. What a class or a prototype holds would not reach the library. */
export function plainObject<Fields extends object>(value?: Fields | null): Partial<Fields> {
  const prototype = Object.getPrototypeOf(value ?? {});
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return value ?? {};
  throw new TypeError('expected a plain object, such as { variant: "diagonal" }');
}

/** The `options` of a call. `boards.map(isValid)` passes an index there. */
export function optionsOf<Options extends object>(options?: Options | null): Partial<Options> {
  return typeof options === "number" ? {} : plainObject(options);
}

/** The side and the other options of `isValidMany`. */
export function batchOptions<Options extends { size?: number }>(
  bytes: Uint8Array,
  options?: Options,
): [size: number, others: Omit<Partial<Options>, "size">] {
  if (typeof options === "number") throw new TypeError(`expected the side as { size: ${options} }`);
  // Wider numbers would wrap into range.
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError("expected the boards in a Uint8Array");
  }
  const { size = 9, ...others } = optionsOf(options);
  if (size !== (size & 0xff)) throw new RangeError("the size must be a number from 1 to 255");
  return [size, others];
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function isSaved(board: unknown): board is SavedBoard {
  return typeof board === "object" && board !== null && !isList(board);
}

/** @throws If `board` is neither a string nor an array. */
export function cellsOf(board: unknown): Cells {
  if (typeof board === "string") {
    if (!/^\s*(https?:|fpuz)/.test(board)) return { text: board };
    throw new Error('this is a link, and those are read by "sudoku-check/formats"');
  }
  if (!isList(board)) throw new TypeError(`expected a board, found ${String(board)}`);
  const items = Array.from(board);
  const isRow = (item: unknown) =>
    isList(item) || (typeof item === "string" && item.length === items.length);
  if (!items.every(isRow)) return { text: line(items), size: Math.round(Math.sqrt(items.length)) };
  return { text: (items as ArrayLike<unknown>[]).map(line).join("\n"), size: items.length };
}

function line(cells: ArrayLike<unknown>): string {
  // White space in a cell would make two of it, or none.
  return Array.from(cells, (cell) => String(cell ?? "").replace(/[\s\x85]/g, "␣") || ".").join(" ");
}

/** The readers take each of these for the stored solution, in any letter case. */
const SOLUTION_KEY = /^(solutions?|answer|ground_truth|output)$/i;

/** The stored solution and the entries of `board`, and apart from them its other keys. */
export function partsOf(board: SavedBoard): {
  solution?: Cells;
  entries?: Cells;
  keys: SavedBoard;
} {
  const isBoard = (key: string) => typeof board[key] === "string" || isList(board[key]);
  const other = Object.keys(board).find((key) => SOLUTION_KEY.test(key) && isBoard(key));
  const name = "solution" in board ? "solution" : (other ?? "solution");
  const { [name]: solution, entries, ...keys } = board;
  const cells = (filled: unknown) => ((filled ?? "") === "" ? undefined : cellsOf(filled));
  return { solution: cells(solution), entries: cells(entries), keys };
}
