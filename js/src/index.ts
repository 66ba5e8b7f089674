/**
 * Check Sudoku boards, and say exactly where the rules break.
 *
 * A board is *valid* when no rule is broken, so valid does not mean solvable. Malformed input throws
 * an `Error` that names the cause. Files, links and replies are read by `sudoku-check/formats`.
 * @module
 */

import { Module, optionsOf, plainObject } from "./module.js";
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

const module = await Module.unpack(code);

/** Any option that is not known is taken for a rule's key, and so is refused unless it is one. */
function request(call: string, board: unknown, options?: CheckOptions): object {
  if (typeof board === "string" && /^\s*(https?:|fpuz)/.test(board)) {
    throw new Error('this is a link, and those are read by "sudoku-check/formats"');
  }
  const { require, explain, budget, rules, ...keys } = optionsOf(options);
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  const clash = given.find(([key]) => rules?.[key] !== undefined);
  if (clash) throw new Error(`"${clash[0]}" is given twice: as an option, and in its rules`);
  return {
    call,
    board,
    require,
    explain,
    budget,
    rules: { ...plainObject(rules), ...Object.fromEntries(given) },
  };
}

/** Whether no rule is broken. Valid does not mean solvable. */
export function isValid(board: Board, options?: RuleOptions): boolean {
  const verdict = options === undefined ? judgePlain(module, board) : undefined;
  return verdict ?? module.call(request("isValid", board, options));
}

/**
 * 1 for each valid board in `bytes`, which has their values end to end, with 0 for a blank. A board
 * with a value above its side gets 0. By default the side is 9.
 */
export function isValidMany(
  bytes: Uint8Array,
  options?: RuleOptions & { size?: number },
): Uint8Array {
  if (typeof options === "number") throw new TypeError(`expected the side as { size: ${options} }`);
  const { size = 9, ...rules } = optionsOf(options);
  // Wider numbers would wrap into range.
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError("expected the boards in a Uint8Array");
  }
  return module.call(request("isValidMany", size, rules), bytes);
}

/** Every rule that `board` breaks, and whether it is what `require` asks. */
export function check(board: Board, options?: CheckOptions): Report {
  const isProof = options?.require === "unique" && Object.keys(options).length === 1;
  const report = isProof ? provePlain(module, board) : undefined;
  return report ?? module.call(request("check", board, options));
}

/**
 * The values that each cell may still take: `candidates(board)[row][column]`. A filled cell has just
 * its own. Sums and all other rules count, but there is no search.
 */
export function candidates(board: Board, options?: RuleOptions): number[][][] {
  return module.call(request("candidates", board, options));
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
  return module.call({ ...request("mistakes", puzzle, options), other: board });
}

/** The board with all its rules, as JSON that these functions and the command read. */
export function save(board: Board, options?: RuleOptions): SavedBoard {
  return module.call(request("save", board, options));
}

/** The value of each cell in reading order, with 0 for a blank. */
export function values(board: Board): Uint8Array {
  const hasOwnRules = typeof board === "object" && board !== null && !("length" in board);
  return module.call(request("values", board, hasOwnRules ? {} : { box: "none" }));
}
