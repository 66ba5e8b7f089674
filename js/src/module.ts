/** One WebAssembly module, and the calls into it. `crates/wasm` is the other side. */

interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;
  call(bytes: number, request: number): number;
  cells(): number;
  judge_cells(isText: boolean): number;
  prove_cells(isText: boolean): number;
}

/** The cells of a classic board. */
export const CLASSIC_CELLS = 81;

/** In UTF-8, for each code unit of a string. */
const MOST_BYTES_PER_UNIT = 3;
const NO_BYTES = new Uint8Array();
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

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

export class Module {
  readonly #code: WebAssembly.Module;
  #exports: Exports;
  #cells = NO_BYTES;
  #hear: (reply: unknown) => void = () => {};

  private constructor(code: WebAssembly.Module) {
    this.#code = code;
    this.#exports = this.#start();
  }

  /** Compiles gzipped code in Base64. Text loads alike in Node, in a bundle and on a bare page. */
  static async unpack(text: string): Promise<Module> {
    const packed = new Blob([Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0))]);
    const code = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return new Module(await WebAssembly.compile(await code.arrayBuffer()));
  }

  #start(): Exports {
    const host = {
      take_json: (start: number, length: number) =>
        this.#hear(JSON.parse(decoder.decode(this.#view(start, length)))),
      take_bytes: (start: number, length: number) => this.#hear(this.#view(start, length).slice()),
    };
    this.#cells = NO_BYTES;
    return new WebAssembly.Instance(this.#code, { host }).exports as unknown as Exports;
  }

  #view(start: number, length: number): Uint8Array<ArrayBuffer> {
    // Above 2 GiB, an address comes as a negative number.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }

  /** Gives the last reply to `request`, which may be about some `bytes`. `hear` gets them all. */
  call<Reply>(request: object, bytes: Uint8Array = NO_BYTES, hear?: (reply: Reply) => void): Reply {
    const json = JSON.stringify(request, spell);
    const outer = this.#hear;
    let last: unknown;
    let hasSucceeded: number;
    this.#hear = (reply) => {
      last = reply;
      if (typeof reply !== "string") hear?.(reply as Reply);
    };
    try {
      const room = json.length * MOST_BYTES_PER_UNIT;
      const start = this.#exports.input(bytes.length + room);
      if (bytes.length > 0) this.#view(start, bytes.length).set(bytes);
      const { written } = encoder.encodeInto(json, this.#view(start + bytes.length, room));
      hasSucceeded = this.#exports.call(bytes.length, written);
    } catch (error) {
      // The call stopped halfway, so the next gets a fresh instance.
      this.#exports = this.#start();
      throw error instanceof WebAssembly.RuntimeError
        ? new Error("sudoku-check ran out of memory, or met a bug", { cause: error })
        : error;
    } finally {
      this.#hear = outer;
    }
    if (!hasSucceeded) throw new Error(String(last));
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
    return this.#exports.prove_cells(isText) ? decoder.decode(this.cells) : undefined;
  }
}
