/**
 * Check Sudoku boards, and say exactly where the rules break.
 *
 * A board is *valid* when no rule is broken, so valid does not mean solvable. Malformed input throws
 * an `Error` that names the cause. Files, links and replies are read by `sudoku-check/formats`.
 * @module
 */

import { batchOptions, cellsOf, isSaved, optionsOf, partsOf, plainObject } from "./given.js";
import { Module } from "./module.js";
import { judgePlain, provePlain } from "./plain.js";
import type {
  Board,
  Cell,
  CheckOptions,
  Report,
  RuleOptions,
  SavedBoard,
  SearchOptions,
} from "./types.js";
import code from "./wasm/boards.js";

export type * from "./types.js";

const wasm = new Module(code);

/** The fields of a rule that hold cells. */
const CELL_FIELDS = ["cell", "cells", "cloneCells", "lines"];

/** `keys`, with each cell of a rule that is `[row, column]` spelt as its name. */
function withCellNames(keys: object): object {
  const named = (value: unknown): unknown => {
    if (!Array.isArray(value)) return value;
    const isCell = value.length === 2 && value.every(Number.isInteger);
    return isCell ? `R${value[0] + 1}C${value[1] + 1}` : value.map(named);
  };
  const mapped = (object: object, change: (value: unknown, key: string) => unknown) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
  const clue = (item: unknown) =>
    isSaved(item) ? mapped(item, (it, key) => (CELL_FIELDS.includes(key) ? named(it) : it)) : item;
  return mapped(keys, (value) => (Array.isArray(value) ? value.map(clue) : value));
}

function given(board: unknown): object {
  if (!isSaved(board)) return cellsOf(board);
  const { keys, ...filled } = partsOf(board);
  return { ...filled, keys: withCellNames(keys) };
}

/** Any option that is not known is taken for a rule's key, and so is refused unless it is one. */
function request(call: string, board: unknown, options?: CheckOptions): object {
  const { require, explain, budget, ignoreUnchecked, rules, ...keys } = optionsOf(options);
  const own = Object.entries(keys).filter(([, value]) => value !== undefined);
  const clash = own.find(([key]) => rules?.[key] !== undefined);
  if (clash) throw new Error(`"${clash[0]}" is given twice: as an option, and in its rules`);
  const { solution: _, entries: __, ...others } = plainObject(rules);
  // Only a saved board may have keys of its own. Among bare rules, one would be a typing error.
  const [saved, bare] = (others.puzzle ?? others.grid) ? [others, {}] : [{}, rules];
  return {
    call,
    given: given(board),
    require,
    explain,
    budget,
    ignoreUnchecked,
    rules: withCellNames(saved),
    options: withCellNames({ ...bare, ...Object.fromEntries(own) }),
  };
}

/**
 * Whether no rule is broken. Valid does not mean solvable.
 * @throws If a saved board breaks none, but has rules that are not checked.
 */
export function isValid(board: Board, options?: RuleOptions): boolean {
  const verdict = options === undefined ? judgePlain(wasm, board) : undefined;
  return verdict ?? wasm.call(request("isValid", board, options));
}

/**
 * 1 for each valid board in `bytes`, which has their values end to end, with 0 for a blank. A board
 * with a value above its side gets 0. By default the side is 9.
 */
export function isValidMany(
  bytes: Uint8Array,
  options?: RuleOptions & { size?: number },
): Uint8Array {
  const [size, rules] = batchOptions(bytes, options);
  const blank = { size, text: ".".repeat(size * size) };
  return wasm.call({ ...request("isValidMany", "", rules), given: blank }, bytes);
}

/** Every rule that `board` breaks, and whether it is what `require` asks. */
export function check(board: Board, options?: CheckOptions): Report {
  const isProof = options?.require === "unique" && Object.keys(options).length === 1;
  const report = isProof ? provePlain(wasm, board) : undefined;
  return report ?? wasm.call(request("check", board, options));
}

/**
 * The values that each cell may still take: `candidates(board)[row][column]`. A filled cell has just
 * its own. Sums and all other rules count, but there is no search.
 */
export function candidates(board: Board, options?: RuleOptions): number[][][] {
  return wasm.call(request("candidates", board, options));
}

/**
 * The cells of `board` that are wrong for `puzzle`. With several solutions, they are some entries
 * whose removal makes the board solvable again, with none to spare.
 * @throws If the puzzle has no solution, or the budget runs out.
 */
export function mistakes(
  puzzle: Board,
  board: Board,
  options?: RuleOptions & SearchOptions,
): Cell[] {
  return wasm.call({ ...request("mistakes", puzzle, options), played: given(board) });
}

/** The board with all that belongs to it, as JSON that these functions and the command read. */
export function save(board: Board, options?: RuleOptions): SavedBoard {
  return wasm.call(request("save", board, options));
}

/** The value of each cell in reading order, with 0 for a blank. */
export function values(board: Board): Uint8Array {
  return wasm.call(request("values", board));
}
