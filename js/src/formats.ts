/**
 * Read Sudoku boards from files, links and models' replies, as the command does.
 * @module
 */

import { strToU8 } from "fflate/browser";
import { optionsOf } from "./given.js";
import { Module } from "./module.js";
import { request, scan } from "./scan.js";
import type {
  Board,
  CheckOptions,
  FileOptions,
  FileReport,
  Grade,
  ReadOptions,
  Report,
  SavedBoard,
} from "./types.js";
import code from "./wasm/formats.js";

export type * from "./types.js";

const wasm = new Module(code);

type Input = string | Uint8Array | ArrayBuffer;

/** It uses no `instanceof`, which fails on what comes from another realm, as a Buffer does in Jest. */
function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return strToU8(input);
  const kind = Object.prototype.toString.call(input);
  if (kind === "[object Uint8Array]") return input as Uint8Array;
  if (kind === "[object ArrayBuffer]") return new Uint8Array(input);
  throw new TypeError("expected a text, or the bytes of a file");
}

/**
 * Checks every board in a text or a file. Bad input does not throw: a record is `malformed`, or
 * there are `errors` and the summary is not `complete`.
 */
export function checkAll(input: Input, options?: FileOptions): FileReport {
  return scan(wasm, "checkAll", bytesOf(input), options);
}

/**
 * The puzzles in a text or a file, whether or not they are valid. Each has its rules, and any stored
 * solution, entries and unchecked rules, so `check` on it agrees with `checkAll`.
 * @throws If a record is malformed, or not all could be read.
 */
export function read(input: Input, options?: ReadOptions): SavedBoard[] {
  const [bytes, chosen] = [bytesOf(input), optionsOf(options)];
  const { records, errors, summary } = scan(wasm, "read", bytes, { ...chosen, all: true });
  const signed = records.filter((it) => it.status !== "malformed" && it.saved.unchecked);
  // If every sign goes with a puzzle it is no error here, but its error can hide a later one.
  const areSignsKept = errors.length > 0 && signed.length === summary.unchecked;
  const ignoring = { ...chosen, ignoreUnchecked: true };
  (areSignsKept ? scan(wasm, "count", bytes, ignoring).errors : errors).forEach(refuse);
  return records.map((record) => (record.status === "malformed" ? refuse(record) : record.saved));
}

function refuse({ line, cause, advice, settings }: FileReport["errors"][number]): never {
  const names = settings.map(({ name, value }) => (value === null ? name : `${name}: ${value}`));
  const step = names.length > 0 ? `try the option ${names.join(" or ")}` : advice;
  throw new Error(`${line === null ? "" : `line ${line}: `}${cause}${step ? `; ${step}` : ""}`);
}

/** As `check` of `sudoku-check`, for a board in any text layout, a link or f-puzzles JSON. */
export function check(
  board: Board,
  options: ReadOptions & Omit<CheckOptions, "rules"> = {},
): Report {
  return wasm.call({ ...request("check", options), values: [board, null] });
}

/**
 * Judges `answer` by the rules: any valid completion of `puzzle` is correct. It is a board, free
 * text that holds one, or a chat. `extract` says where in a reply the board may be.
 */
export function grade(
  puzzle: Board,
  answer: unknown,
  options: ReadOptions & { extract?: "last" | "final" | "tagged" } = {},
): Grade {
  return wasm.call({ ...request("grade", options), values: [puzzle, answer] });
}
