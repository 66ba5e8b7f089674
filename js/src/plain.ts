/** The shortcuts for a classic 9×9 board in its usual forms, which need no JSON. */

import { CLASSIC_CELLS, type Module } from "./module.js";
import type { Report } from "./types.js";

const SIDE = 9;
/** Jest's jsdom has none, and takes no shortcut for text. */
const encoder = typeof TextEncoder === "function" ? new TextEncoder() : undefined;

/** Whether `board` is valid, or undefined if it is not in such a form. */
export function judgePlain(module: Module, board: unknown): boolean | undefined {
  return copy(board, module.cells) ? module.judgeCells(typeof board === "string") : undefined;
}

/** The report of a `board` in such a form, if it has blanks and one solution. */
export function provePlain(module: Module, board: unknown): Report | undefined {
  const both = copy(board, module.cells) ? module.proveCells(typeof board === "string") : undefined;
  if (both === undefined) return undefined;
  return {
    size: SIDE,
    board: both.slice(0, CLASSIC_CELLS),
    status: "incomplete",
    passed: true,
    violations: [],
    search: "unique",
    witnesses: [both.slice(CLASSIC_CELLS)],
  };
}

function copy(board: unknown, cells: Uint8Array): boolean {
  if (typeof board === "string") {
    const fits = board.length === CLASSIC_CELLS;
    return fits && encoder?.encodeInto(board, cells).written === CLASSIC_CELLS;
  }
  if (board instanceof Uint8Array && board.length === CLASSIC_CELLS) {
    cells.set(board);
    return true;
  }
  return Array.isArray(board) && copyRows(board, cells);
}

function copyRows(rows: readonly unknown[], cells: Uint8Array): boolean {
  if (rows.length !== SIDE) return false;
  for (let row = 0; row < SIDE; row++) {
    const values: unknown = rows[row];
    if (!Array.isArray(values) || values.length !== SIDE) return false;
    for (let column = 0; column < SIDE; column++) {
      const value: unknown = values[column];
      if (typeof value !== "number" || (value & 0xff) !== value) return false;
      cells[row * SIDE + column] = value;
    }
  }
  return true;
}
