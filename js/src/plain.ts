/** The shortcut for a classic 9×9 board in its usual forms, which needs no JSON. */

import { CLASSIC_CELLS, type Module } from "./module.js";

const SIDE = 9;
const encoder = new TextEncoder();

/** Whether `board` is valid, or undefined if it is not in such a form. */
export function judgePlain(module: Module, board: unknown): boolean | undefined {
  const { cells } = module;
  if (typeof board === "string") {
    const fits = board.length === CLASSIC_CELLS;
    const isWhole = fits && encoder.encodeInto(board, cells).read === CLASSIC_CELLS;
    return isWhole ? module.judgeCells(true) : undefined;
  }
  if (board instanceof Uint8Array && board.length === CLASSIC_CELLS) {
    cells.set(board);
    return module.judgeCells(false);
  }
  return Array.isArray(board) && copyRows(board, cells) ? module.judgeCells(false) : undefined;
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
