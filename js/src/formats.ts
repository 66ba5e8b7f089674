/**
 * Read Sudoku boards from files, links and models' replies, as the command does.
 * @module
 */

import { Module, optionsOf } from "./module.js";
import type {
  Board,
  CheckOptions,
  FileOptions,
  FileRecord,
  FileReport,
  Grade,
  ReadOptions,
  Report,
  SavedBoard,
} from "./types.js";
import code from "./wasm/formats.js";

export type * from "./types.js";

const module = await Module.unpack(code);

type Input = string | Uint8Array | ArrayBuffer;

type Event =
  | { progress: number }
  | { record: FileRecord }
  | { error: FileReport["errors"][number] }
  | { summary: FileReport["summary"] };

function request(call: string, options?: FileOptions): object {
  const { require, explain, budget, onProgress: _, ...reading } = optionsOf(options);
  return { call, require, explain, budget, reading };
}

function bytesOf(input: Input): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  if (input instanceof Uint8Array) return input;
  throw new TypeError("expected a text, or the bytes of a file");
}

/**
 * Checks every board in a text or a file. Bad input does not throw: a record is `malformed`, or
 * there are `errors` and the summary is not `complete`.
 */
export function checkAll(input: Input, options?: FileOptions): FileReport {
  return scan("checkAll", input, options);
}

function scan(call: "checkAll" | "read", input: Input, options?: FileOptions): FileReport {
  const records: FileRecord[] = [];
  const errors: FileReport["errors"] = [];
  let count = 0;
  const hear = (event: Event): void => {
    if ("record" in event) records.push(event.record);
    if ("error" in event) errors.push(event.error);
    if ("progress" in event) {
      count += event.progress;
      options?.onProgress?.(count);
    }
  };
  const last = module.call<Event>(request(call, options), bytesOf(input), hear);
  return { records, errors, ...(last as Pick<FileReport, "summary">) };
}

/**
 * The puzzles in a text or a file, each with its rules, whether or not they are valid.
 * @throws If a record is malformed, or not all could be read.
 */
export function read(input: Input, options: ReadOptions = {}): SavedBoard[] {
  const { records, errors } = scan("read", input, { ...optionsOf(options), all: true });
  const refuse = ({ line, cause, settings }: FileReport["errors"][number]): never => {
    const place = line === null ? "" : `line ${line}: `;
    const names = settings.map(({ name, value }) => (value === null ? name : `${name}: ${value}`));
    throw new Error(
      place + cause + (names.length > 0 ? `; try the option ${names.join(" or ")}` : ""),
    );
  };
  errors.forEach(refuse);
  return records.map((record) => (record.status === "malformed" ? refuse(record) : record.saved));
}

/** As `check` of `sudoku-check`, for a board in any text layout, a link or f-puzzles JSON. */
export function check(
  board: Board,
  options: ReadOptions & Omit<CheckOptions, "rules"> = {},
): Report {
  return module.call({ ...request("check", options), board });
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
  return module.call({ ...request("grade", options), board: puzzle, other: answer });
}
