import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as main from "sudoku-check";
import * as classic from "sudoku-check/classic";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const EMPTY = ".".repeat(16);

/** Seeded, so that a failure comes again. */
function randoms(seed) {
  return (below) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % below;
  };
}

/** What `call` gives, or the message that it throws. */
function outcome(call) {
  try {
    return call();
  } catch (error) {
    return error.message;
  }
}

test("it gives what the main entry gives, on good boards and on bad ones", () => {
  const random = randoms(25);
  const seen = new Set();
  for (let round = 0; round < 600; round++) {
    const [height, width] = [
      [2, 2],
      [2, 3],
      [3, 3],
      [3, 3],
      [4, 4],
      [1, 5],
      [6, 6],
    ][random(7)];
    const size = height * width;
    const full = Array.from({ length: size * size }, (_, index) => {
      const row = Math.floor(index / size);
      return ((row * width + Math.floor(row / height) + index) % size) + 1;
    });
    const changed = (cells) =>
      random(2) ? cells : cells.with(random(cells.length), random(size + 2));
    const thinned = (share) => changed(full.map((value) => (random(4) < share ? 0 : value)));
    const cells = thinned(random(3));
    const options = { box: [undefined, undefined, "none", `${width}x${height}`][random(4)] };
    const puzzle = cells.join(" ");
    const boards = [
      cells,
      puzzle,
      { puzzle, solution: changed(full), seconds: 5 },
      { puzzle, entries: thinned(random(2)).map((value, at) => (at % 7 ? value : 0)) },
    ];
    const require = random(2) ? "valid" : "solved";
    for (const board of boards) {
      const calls = [
        (entry) => entry.check(board, { ...options, require }),
        (entry) => entry.isValid(board, options),
        (entry) => entry.candidates(board, options),
        (entry) => entry.isValidMany(Uint8Array.from([...cells, ...full]), { ...options, size }),
      ];
      const [ours, theirs] = [classic, main].map((entry) =>
        calls.map((it) => outcome(() => it(entry))),
      );
      const label = JSON.stringify([board, options, require]);
      if (typeof theirs[0] === "string") {
        assert.equal(typeof ours[0], "string", label);
        continue;
      }
      const { hint: _, unchecked: __, ...report } = theirs[0];
      assert.deepEqual(ours, [report, ...theirs.slice(1)], label);
      seen.add(`${report.status} ${report.passed}`);
    }
  }
  assert(seen.size >= 5, [...seen].join());
});

test("other rules and a search throw, and name the main entry", () => {
  for (const call of [
    () => classic.check(EMPTY, { require: "unique" }),
    () => classic.isValid(EMPTY, { variant: "diagonal" }),
    () => classic.candidates(EMPTY, { rules: { antiknight: true } }),
    () => classic.isValidMany(new Uint8Array(81), { regions: "AB" }),
    () => classic.isValid(main.save(EMPTY, { variant: "windoku" })),
    () => classic.isValid({ puzzle: EMPTY, about: { type: "Sudoku X" } }),
    () => classic.isValid({ puzzle: EMPTY, groups: [{ sum: 3, cells: [] }] }),
    () => classic.isValid({ puzzle: EMPTY, unchecked: ["line"] }),
  ]) {
    assert.throws(call, /needs the main entry, "sudoku-check"/);
  }
  const game = { id: "a1", duration: 31, events: [{ x: 1 }], difficulty: "hard", notes: [[1, 2]] };
  assert.ok(classic.isValid({ puzzle: EMPTY, ...game, variant: [] }));
});

test("it knows every name that the library has for a rule", () => {
  const names = (path, pattern) =>
    [...String(file(path)).matchAll(pattern)].map(([, name]) => name);
  const keys = names("crates/core/src/constraint/rule.rs", /^ {4}\w+\("([^"]+)", "/gm);
  const others = names("crates/formats/src/records/rule_names.rs", /^ {4}\("(\w+)", Scope/gm);
  assert(keys.length > 30 && others.length > 30);
  // Pencil marks are rules only in a `grid`, and elsewhere are a player's notes.
  for (const name of [...keys, ...others].filter((it) => it !== "givenPencilMarks")) {
    assert.throws(() => classic.isValid({ puzzle: EMPTY, [name]: [1] }), /main entry/, name);
  }
});

test("each entry keeps to its size, gzipped", () => {
  for (const [name, most] of Object.entries({ classic: 35_000, index: 350_000 })) {
    const { length } = gzipSync(file(`js/dist/${name}.js`));
    assert(length <= most, `${name}: ${length}`);
  }
});
