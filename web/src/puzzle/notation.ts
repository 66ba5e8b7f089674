import type { Cell } from "sudoku-check";

const SYMBOLS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The value that a key stands for, if the board has it. */
export function valueOfKey(key: string, size: number): number | undefined {
  const value = key.length === 1 ? SYMBOLS.indexOf(key.toUpperCase()) + 1 : 0;
  return value >= 1 && value <= size ? value : undefined;
}

/** All the cells on one line, which the library reads back. */
export function spell(cells: Uint8Array, size: number): string {
  if (size > SYMBOLS.length) return cells.join(" ");
  return Array.from(cells, (value) => SYMBOLS[value - 1] ?? ".").join("");
}

/** A line for each row, with the numbers that the grid shows. */
export function spellRows(cells: Uint8Array, size: number): string {
  const cell = (value: number) => String(value || ".").padStart(String(size).length);
  const row = (nth: number) => Array.from(cells.subarray(nth * size, (nth + 1) * size), cell);
  return Array.from({ length: size }, (_, nth) => row(nth).join(" ")).join("\n");
}

export function indexOf([row, column]: Cell, size: number): number {
  return row * size + column;
}

export function cellAt(index: number, size: number): Cell {
  return [Math.floor(index / size), index % size];
}

export function nameOf([row, column]: Cell): string {
  return `r${row + 1}c${column + 1}`;
}

/** The cells whose index passes `test`, in reading order. */
export function cellsWhere(size: number, test: (index: number) => boolean): Cell[] {
  const indices = Array.from({ length: size * size }, (_, index) => index);
  return indices.filter(test).map((index) => cellAt(index, size));
}
