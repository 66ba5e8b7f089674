/** One WebAssembly module, and the calls into it. `crates/wasm` is the other side. */

interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;
  call(bytes: number): number;
  cells(): number;
  judge_cells(isText: boolean): number;
}

/** The cells of a classic board. */
export const CLASSIC_CELLS = 81;

const NO_BYTES = new Uint8Array();
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** JSON would spell a typed array as an object, and NaN as a blank. */
function plain(_: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value === "bigint") return Number(value);
  const isLost = typeof value === "function" || typeof value === "symbol";
  return isLost || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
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
    const json = encoder.encode(JSON.stringify(request, plain));
    const outer = this.#hear;
    let last: unknown;
    let hasSucceeded: number;
    this.#hear = (reply) => {
      last = reply;
      if (typeof reply !== "string") hear?.(reply as Reply);
    };
    try {
      const length = bytes.length + json.length;
      const input = this.#view(this.#exports.input(length), length);
      input.set(bytes);
      input.set(json, bytes.length);
      hasSucceeded = this.#exports.call(bytes.length);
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

  /** Where the board of {@link judgeCells} goes. */
  get cells(): Uint8Array {
    // A view is emptied when the memory grows.
    if (this.#cells.length === 0) this.#cells = this.#view(this.#exports.cells(), CLASSIC_CELLS);
    return this.#cells;
  }

  /** Whether those cells are a valid board, or undefined if they are none. */
  judgeCells(isText: boolean): boolean | undefined {
    const verdict = this.#exports.judge_cells(isText);
    return verdict < 0 ? undefined : verdict === 1;
  }
}
