/** One WebAssembly module, and the calls into it. `crates/wasm` is the other side. */

// Jest's jsdom has no TextEncoder, and these do without one.
import { strFromU8, strToU8 } from "fflate/browser";

interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;
  call(bytes: number): number;
  cells(): number;
  judge_cells(isText: boolean): number;
  prove_cells(isText: boolean): number;
}

/** The cells of a classic board. */
export const CLASSIC_CELLS = 81;

const NO_BYTES = new Uint8Array();

/**
 * `value` as JSON can spell it. That would make an object of a typed array, a blank of NaN, and
 * nothing of a Map. As text, the library refuses what it does not know.
 */
function spell(_key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  const isLost = typeof value === "function" || typeof value === "symbol";
  return isLost || value instanceof Map || value instanceof Set ? String(value) : value;
}

function unused(): never {
  throw new WebAssembly.RuntimeError("an import is missing");
}

/** It is compiled at the first call, so an import costs nothing and needs no `await`. */
export class Module {
  readonly #compile: () => WebAssembly.Module;
  #code?: WebAssembly.Module;
  #started?: Exports;
  #cells = NO_BYTES;
  #hear: (reply: unknown) => void = () => {};

  constructor(compile: () => WebAssembly.Module) {
    this.#compile = compile;
  }

  get #exports(): Exports {
    this.#started ??= this.#start();
    return this.#started;
  }

  #start(): Exports {
    const host = {
      take_json: (start: number, length: number) =>
        this.#hear(JSON.parse(strFromU8(this.#view(start, length)))),
      take_bytes: (start: number, length: number) => this.#hear(this.#view(start, length).slice()),
    };
    this.#code ??= this.#compile();
    const imports: WebAssembly.Imports = { host };
    // The libraries for workbooks import a clock and random numbers, which only writing needs.
    for (const { module, name } of WebAssembly.Module.imports(this.#code)) {
      imports[module] = { [name]: unused, ...imports[module] };
    }
    return new WebAssembly.Instance(this.#code, imports).exports as unknown as Exports;
  }

  #view(start: number, length: number): Uint8Array<ArrayBuffer> {
    // Above 2 GiB, an address comes as a negative number.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }

  /** Gives the last reply to `request`, which may be about some `bytes`. `hear` gets those in JSON. */
  call<Reply>(
    request: object | string,
    bytes: Uint8Array = NO_BYTES,
    hear?: (reply: Reply) => void,
  ): Reply {
    const text = strToU8(typeof request === "string" ? request : JSON.stringify(request, spell));
    const outer = this.#hear;
    let last: unknown;
    let hasSucceeded: number;
    this.#hear = (reply) => {
      last = reply;
      if (!ArrayBuffer.isView(reply)) hear?.(reply as Reply);
    };
    try {
      const length = bytes.length + text.length;
      const input = this.#view(this.#exports.input(length), length);
      input.set(bytes);
      input.set(text, bytes.length);
      hasSucceeded = this.#exports.call(bytes.length);
    } catch (error) {
      // The call stopped halfway, so the next gets a fresh instance.
      [this.#started, this.#cells] = [undefined, NO_BYTES];
      throw error instanceof WebAssembly.RuntimeError
        ? new Error("sudoku-check ran out of memory, or met a bug", { cause: error })
        : error;
    } finally {
      this.#hear = outer;
    }
    if (!hasSucceeded) throw new Error(strFromU8(last as Uint8Array));
    return last as Reply;
  }

  /** Where the board of the two shortcuts goes, with room for its solution. */
  get cells(): Uint8Array {
    // A view is emptied when the memory grows.
    if (this.#cells.length === 0)
      this.#cells = this.#view(this.#exports.cells(), 2 * CLASSIC_CELLS);
    return this.#cells;
  }

  /** Whether that board is valid, or undefined if it is none. */
  judgeCells(isText: boolean): boolean | undefined {
    const verdict = this.#exports.judge_cells(isText);
    return verdict < 0 ? undefined : verdict === 1;
  }

  /** That board and then its solution, if it has blanks and just one. */
  proveCells(isText: boolean): string | undefined {
    return this.#exports.prove_cells(isText) ? strFromU8(this.cells) : undefined;
  }
}
