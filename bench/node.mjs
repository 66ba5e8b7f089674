// Times the npm package beside its baselines. `node bench/node.mjs [FILE]`, with a puzzle on each line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SudokuSolver } from "@algorithm.ts/sudoku";
import { check, isValid, isValidMany } from "sudoku-check";

const BOARDS = 2000;
const ROUNDS = 9;
/** Short runs are repeated for so many milliseconds. */
const SHORTEST_RUN = 100;

/** @returns {number[]} The median microseconds a board of each contender. They take turns. */
function race(/** @type {number} */ boards, /** @type {(() => number)[]} */ ...contenders) {
  const expected = contenders[0]();
  const times = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    contenders.forEach((contender, nth) => {
      const start = performance.now();
      let runs = 0;
      for (; performance.now() - start < SHORTEST_RUN; runs++) assert.equal(contender(), expected);
      times[nth].push(((performance.now() - start) * 1000) / runs / boards);
    });
  }
  return times.map((own) => own.sort((a, b) => a - b)[ROUNDS >> 1]);
}

function report(/** @type {string} */ measure, /** @type {number[]} */ [ours, theirs]) {
  console.log(
    `${measure}: ${ours.toFixed(3)} µs against ${theirs.toFixed(3)} µs, ${(theirs / ours).toFixed(1)}×`,
  );
}

const used = new Int32Array(27);

/** @returns {boolean} The baseline: a bit mask for each row, column and box, and no allocation. */
function masksOfBytes(/** @type {Uint8Array} */ bytes, start = 0) {
  used.fill(0);
  for (let row = 0, at = start; row < 9; row++) {
    for (let column = 0; column < 9; column++, at++) {
      const bit = (1 << bytes[at]) & ~1;
      const box = 18 + ((row / 3) | 0) * 3 + ((column / 3) | 0);
      if ((used[row] | used[9 + column] | used[box]) & bit) return false;
      used[row] |= bit;
      used[9 + column] |= bit;
      used[box] |= bit;
    }
  }
  return true;
}

/** @returns {boolean} The same for a string. It is a copy, so that each sees one type alone. */
function masksOfText(/** @type {string} */ text) {
  used.fill(0);
  for (let row = 0, at = 0; row < 9; row++) {
    for (let column = 0; column < 9; column++, at++) {
      const bit = (1 << (text.charCodeAt(at) - 48)) & 0x3fe;
      const box = 18 + ((row / 3) | 0) * 3 + ((column / 3) | 0);
      if ((used[row] | used[9 + column] | used[box]) & bit) return false;
      used[row] |= bit;
      used[9 + column] |= bit;
      used[box] |= bit;
    }
  }
  return true;
}

const text = readFileSync(
  process.argv[2] ?? new URL("../examples/train.txt", import.meta.url),
  "utf8",
);
const puzzles = text.match(/[.\d]{81}/g).slice(0, BOARDS);
const arrays = puzzles.map((puzzle) => Uint8Array.from(puzzle, (symbol) => Number(symbol) || 0));
const batch = Uint8Array.from(arrays.flatMap((cells) => [...cells]));
const count = (items, passes) => () => items.reduce((sum, item) => sum + passes(item), 0);
const { length } = puzzles;

report(
  "isValid, a string",
  race(
    length,
    count(puzzles, (it) => isValid(it)),
    count(puzzles, masksOfText),
  ),
);
report(
  "isValid, a Uint8Array",
  race(
    length,
    count(arrays, (it) => isValid(it)),
    count(arrays, (it) => masksOfBytes(it)),
  ),
);
const starts = arrays.map((_, nth) => nth * 81);
const ours = () => isValidMany(batch).reduce((sum, verdict) => sum + verdict, 0);
report(
  "isValidMany",
  race(
    length,
    ours,
    count(starts, (start) => masksOfBytes(batch, start)),
  ),
);

const [peer, solution] = [new SudokuSolver({ childMatrixWidth: 3 }), new Array(81).fill(0)];
const fromZero = arrays.map((cells) => Array.from(cells, (value) => value - 1));
const isUnique = (puzzle) => check(puzzle, { require: "unique" }).passed;
report(
  "unique",
  race(
    length,
    count(puzzles, isUnique),
    count(fromZero, (it) => peer.solve(it, solution)),
  ),
);
