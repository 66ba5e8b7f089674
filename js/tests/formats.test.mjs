import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as boards from "sudoku-check";
import { check, checkAll, grade, read } from "sudoku-check/formats";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

test("the conformance cases hold in both entries", () => {
  const cases = file("conformance/cases.jsonl")
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const name = ({ kind, cells }) =>
    [kind, ...cells.map(([row, column]) => `r${row + 1}c${column + 1}`)].join(" ");
  for (const { puzzle, response, variant, regions, symbols, ...expected } of cases) {
    const options = { variant, regions, require: "unique" };
    if (expected.status === "malformed") {
      const cause = new RegExp(expected.cause);
      assert.throws(() => check(puzzle, { ...options, symbols }), cause);
      if (!symbols) assert.throws(() => boards.check(puzzle, options), cause);
      continue;
    }
    const [saved] = read(JSON.stringify({ puzzle }), { variant, regions, symbols });
    const direct = symbols
      ? boards.check(saved, { require: "unique" })
      : boards.check(puzzle, options);
    for (const report of [check(puzzle, { ...options, symbols }), direct]) {
      assert.deepEqual(
        [report.status, report.violations.map(name), report.search],
        [expected.status, expected.violations, expected.search],
        puzzle,
      );
    }
    if (response !== undefined) {
      assert.equal(
        grade(puzzle, response, { variant, regions, symbols }).verdict,
        expected.verdict,
        response,
      );
    }
  }
});

test("a file gives its failures, its counts and its progress, packed or not", () => {
  for (const bytes of [file("examples/puzzles.txt"), gzipSync(file("examples/puzzles.txt"))]) {
    let progress = 0;
    const { records, errors, summary } = checkAll(bytes, {
      onProgress: (count) => {
        progress = count;
      },
    });
    assert.deepEqual([records.length, records[0].line, records[0].column, errors], [1, 3, 31, []]);
    assert.deepEqual([summary.boards, summary.passed, summary.complete, progress], [3, 2, true, 3]);
    assert.ok(!boards.isValid(records[0].saved));
  }
});

test("trouble comes with the options that settle it, and no flags", () => {
  const mixed = `${".".repeat(81)}\n${".".repeat(81)}\n1..1............\n`;
  const [{ cause, settings }] = checkAll(mixed).records;
  assert.deepEqual(
    [cause, settings],
    ["expected 81 cells, found 16", [{ name: "size", value: "any" }]],
  );
  assert.throws(() => read(mixed), /line 3: expected 81 cells, found 16; try the option size: any/);
  assert.equal(read(mixed, { size: "any" }).length, 3);
  const parquet = checkAll("PAR1....");
  assert.ok(!parquet.summary.complete && parquet.errors[0].cause.includes("parquet"));
  assert.throws(() => checkAll(mixed, { sise: 4 }), /sise: there is no such option/);
  assert.throws(() => read(mixed, { require: "unique" }), /no option `require`/);
});

test("f-puzzles rules are checked, and a drawing withholds the verdict", () => {
  const puzzle = JSON.parse(file("examples/variant.json"));
  const { entries, unchecked } = check(puzzle);
  assert.deepEqual([entries.violations[0].rule, unchecked], ["thermometer", ["ruleset"]]);
  const [saved] = read(JSON.stringify(puzzle));
  const [solution] = boards.check(saved, { require: "unique" }).witnesses;
  const drawn = { ...puzzle, line: [{ lines: [["R1C1", "R2C2"]] }] };
  assert.throws(() => grade(drawn, solution), /no verdict/);
  assert.ok(grade(drawn, `So it is ${solution}.`, { ignoreUnchecked: true }).passed);
  assert.throws(() => check("https://sudokupad.app/abc123"), /network/);
});

/** Each copy of `value` with one part changed: left out, wrapped, unwrapped or replaced. */
function* damaged(value) {
  yield* [undefined, [value], null, true, 3, "3", "R1C1", {}];
  if (typeof value !== "object") return;
  if (Array.isArray(value)) yield* [value[0], value.flat()];
  for (const [key, part] of Object.entries(value)) {
    for (const other of damaged(part)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: other });
    }
  }
}

test("whatever rules the first entry takes, the second reads alike", () => {
  const pair = ["R1C1", "R1C2"];
  let taken = 0;
  for (const rules of [
    { box: "3x2" },
    { box: "none", variant: ["diagonal"] },
    { variant: "killer", cages: [{ sum: 5, cells: pair }] },
    { variant: "jigsaw", regions: "AAABBBAAABBBCCCDDDCCCDDDEEFFFFEEEEFF" },
    { antiking: true, negative: ["xv"], xv: [{ cells: pair, value: "V" }] },
    { thermometer: [{ lines: [pair] }], odd: [{ cell: "R1C1" }] },
    { arrow: [{ cells: ["R1C1"], lines: [[...pair, "R1C3"]] }] },
    {
      killercage: [{ cells: pair, value: "5" }],
      quadruple: [{ cells: [...pair, "R2C1", "R2C2"], values: [1] }],
    },
    { littlekillersum: [{ cell: "R0C3", direction: "DL", value: "5" }] },
    {
      clone: [{ cells: ["R1C1"], cloneCells: ["R3C3"] }],
      sandwichsum: [{ cell: "R0C1", value: 0 }],
    },
  ]) {
    for (const keys of [rules, ...damaged(rules)].filter((it) => it?.constructor === Object)) {
      const json = JSON.stringify({ ...keys, puzzle: ".".repeat(36) });
      let saved;
      try {
        saved = boards.save(JSON.parse(json));
      } catch (error) {
        assert.ok(keys !== rules, error);
        continue;
      }
      taken += 1;
      assert.deepEqual([json, ...read(json)], [json, saved]);
      assert.deepEqual(read(JSON.stringify(saved)), [saved]);
    }
  }
  assert.ok(taken > 50);
});

test("the manual's examples give what they say", () => {
  const pages = file("docs/javascript.md").toString() + file("README.md");
  const names = { ...boards, checkAll, grade };
  const examples = [...pages.matchAll(/^(.+); \/\/ (.+)$/gm)];
  assert.ok(examples.length >= 5);
  for (const [, call, expected] of examples) {
    const found = new Function(...Object.keys(names), `return ${call}`)(...Object.values(names));
    assert.deepEqual(found, JSON.parse(expected), call);
  }
});

test("a listener that throws breaks no later call", () => {
  const onProgress = () => {
    throw new RangeError("enough");
  };
  assert.throws(() => checkAll(file("examples/puzzles.txt"), { onProgress }), RangeError);
  assert.equal(checkAll(file("examples/puzzles.txt")).summary.boards, 3);
});
