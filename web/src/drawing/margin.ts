import type { Clue } from "./clues.ts";
import { move, type Point } from "./geometry.ts";

/** Beyond this many rows of outside clues, the board itself would be too small to read. */
const WIDEST_MARGIN = 3;

/** The space around a board, where outside clues queue up if they share a place. */
export class Margin {
  /** How many rows of clues there are, on the fullest side. */
  width = 0;
  readonly #size: number;
  readonly #taken = new Set<string>();

  constructor(size: number) {
    this.#size = size;
  }

  /** The clue at the first free place, backing away from the board along its own line. */
  place(clue: Clue): Clue {
    return { ...clue, cells: clue.cells.map((cell) => this.#take(cell, clue.direction)) };
  }

  #take(wanted: Point, direction: Point | undefined): Point {
    const inward = direction ?? [this.#inward(wanted[0]), this.#inward(wanted[1])];
    let [at, row] = [wanted, 1];
    while (this.#taken.has(String(at)) && row < WIDEST_MARGIN) {
      at = move(at, inward, -1);
      row += 1;
    }
    this.#taken.add(String(at));
    this.width = Math.max(this.width, row);
    return at;
  }

  #inward(coordinate: number): number {
    return Number(coordinate < 0) - Number(coordinate > this.#size);
  }
}
