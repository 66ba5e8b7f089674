/** Keeps the marks of different rules from hiding each other. */

import type { Point } from "./geometry.ts";

/** The places of small marks, each of which holds one. */
export class Spots {
  readonly #taken: Set<string>;

  constructor(taken: readonly Point[]) {
    this.#taken = new Set(taken.map(String));
  }

  /** The first of these that is free, or else the first. */
  take(first: Point, ...others: Point[]): Point {
    const spot = [first, ...others].find((it) => !this.#taken.has(String(it))) ?? first;
    this.#taken.add(String(spot));
    return spot;
  }
}

/** How far a lane lies from the middle of the cells. None is along a row, a column or a diagonal. */
const SHIFTS: readonly Point[] = [
  [0, 0],
  [0.19, 0.1],
  [-0.1, 0.19],
  [-0.19, -0.1],
  [0.1, -0.19],
];

/** Kinds of line that share a step from one cell to the next run side by side. */
export class Lanes {
  readonly #taken = new Set<string>();

  /** The shift for all the `lines` of one rule. */
  take(lines: readonly (readonly Point[])[]): Point {
    const steps = lines.flatMap((line) =>
      line.slice(1).map((to, nth) => [line[nth], to].map(String).sort().join(" ")),
    );
    const isFree = (shift: Point) => steps.every((step) => !this.#taken.has(`${step} ${shift}`));
    const shift = SHIFTS.find(isFree) ?? [0, 0];
    for (const step of steps) this.#taken.add(`${step} ${shift}`);
    return shift;
  }
}
