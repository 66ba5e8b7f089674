/**
 * Rows, columns and boxes alone, with no search, in a tenth of the size of `sudoku-check`. It gives
 * the same results, and throws on whatever needs that entry.
 * @module
 */

import { batchOptions, type Cells, cellsOf, isSaved, optionsOf, partsOf } from "./given.js";
import { Module } from "./module.js";
import { judgePlain } from "./plain.js";
import type { Board, ClassicOptions, Filled, Report } from "./types.js";
import code from "./wasm/classic.js";

export type * from "./types.js";

const wasm = new Module(code);

/**
 * What a key or a text has if it may name a rule. The readers' table would not fit in this entry,
 * so this errs toward yes, and a test holds it to that table.
 */
const RULE_NAME =
  /anti.?k|arrow|between|cage|chaos|clone|consec|constraint|diagonal|differe|disjoint|dots?\b|entropic|greater|hyper|indexer|inequal|irregular|jigsaw|killer|kings?.?s?.?move|knight|kropki|lockout|miracle|modular|nabner|negative|palindrome|quadruple|region|renban|rule|samurai|sandwich|skyscraper|squiggly|sudoku.?x|thermo|variant|visual.?el|whisper|windoku|zipper|even.?odd|odd.?even|\b(x|x.?sudoku|x.?sums?|xv|odd|even|ratios?|minimum|maximum|sum|grid|unchecked|(box|block|subgrid).+)$/i;

type Unjudged = Filled & { size: number };

interface Puzzle extends Cells {
  box?: string;
  solution?: Cells;
  entries?: Cells;
}

function refuse(what: string): never {
  throw new Error(`${what} needs the main entry, "sudoku-check"`);
}

function ask<Reply>(call: string, { size, box, text }: Puzzle, bytes?: Uint8Array): Reply {
  return wasm.call([call, size, box, text].join("\n"), bytes);
}

function isOff(value: unknown): boolean {
  return !value || value === "classic" || (Array.isArray(value) && value.length === 0);
}

function mayBeRule([key, value]: [string, unknown]): boolean {
  if (isOff(value)) return false;
  // A cursor has an x too.
  if (key.length > 1 && RULE_NAME.test(key)) return true;
  if (typeof value === "string") return RULE_NAME.test(value);
  return typeof value === "object" && Object.entries(value ?? {}).some(mayBeRule);
}

function boxOf(options: object | undefined): string | undefined {
  const { box, ...others }: ClassicOptions = optionsOf(options);
  const other = Object.entries(others).find(([, value]) => !isOff(value));
  return other ? refuse(`the option "${other[0]}"`) : box;
}

function puzzleOf(board: Board, options?: object): Puzzle {
  const chosen = boxOf(options);
  if (!isSaved(board)) return { ...cellsOf(board), box: chosen };
  const { keys, ...filled } = partsOf(board);
  const { size, puzzle, box = chosen, ...others } = keys;
  const rule = Object.entries(others).find(mayBeRule);
  if (rule) refuse(`"${rule[0]}" may be another rule, which`);
  if (box !== (chosen ?? box)) throw new Error('the board has its own "box", which differs');
  const { text } = cellsOf(puzzle);
  return { text, size, box, ...filled };
}

/** Whether no value repeats in a row, a column or a box. Valid does not mean solvable. */
export function isValid(board: Board, options?: ClassicOptions): boolean {
  const verdict = options === undefined ? judgePlain(wasm, board) : undefined;
  return verdict ?? check(board, { box: boxOf(options) }).passed;
}

/**
 * 1 for each valid board in `bytes`, which has their values end to end, with 0 for a blank. A board
 * with a value above its side gets 0. By default the side is 9.
 */
export function isValidMany(
  bytes: Uint8Array,
  options?: ClassicOptions & { size?: number },
): Uint8Array {
  const [size, others] = batchOptions(bytes, options);
  return ask("isValidMany", { size, box: boxOf(others), text: "" }, bytes);
}

/** Every rule that `board` breaks, and whether it is what `require` asks. */
export function check(
  board: Board,
  options?: ClassicOptions & { require?: "valid" | "solved" },
): Report {
  const { require = "valid", ...others } = optionsOf(options);
  if (require !== "valid" && require !== "solved") refuse(`require: "${require}"`);
  const puzzle = puzzleOf(board, others);
  const report = ask<Unjudged>("check", puzzle);
  const judge = (call: string, cells?: Cells): Filled | undefined => {
    if (!cells) return undefined;
    const filled = { ...puzzle, text: cells.text, size: report.size };
    const { size: _, ...judged } = ask<Unjudged>(call, filled, ask("values", puzzle));
    return judged;
  };
  const [solution, entries] = [judge("check", puzzle.solution), judge("play", puzzle.entries)];
  const { status } = entries ?? report;
  const isMet = require === "solved" ? status === "solved" : status !== "invalid";
  const passed =
    isMet && report.status !== "invalid" && (!solution || solution.status === "solved");
  return { ...report, passed, ...(solution && { solution }), ...(entries && { entries }) };
}

/**
 * The values that each cell may still take: `candidates(board)[row][column]`. A filled cell has just
 * its own.
 */
export function candidates(board: Board, options?: ClassicOptions): number[][][] {
  const puzzle = puzzleOf(board, options);
  const played = puzzle.entries && check(board, options).entries;
  return ask("candidates", { ...puzzle, text: played?.board ?? puzzle.text });
}
