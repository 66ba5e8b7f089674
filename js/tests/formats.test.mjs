import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as boards from "sudoku-check";
import { check, checkAll, grade, read } from "sudoku-check/formats";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

const cases = (name) =>
  file(`conformance/${name}.jsonl`)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the conformance cases hold in both entries", () => {
  const name = ({ kind, cells }) =>
    [kind, ...cells.map(([row, column]) => `r${row + 1}c${column + 1}`)].join(" ");
  for (const { puzzle, response, variant, regions, symbols, ...expected } of cases("cases")) {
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

test("the same field is the puzzle as in the command", () => {
  const ambiguous = /could be meant; pass `puzzleColumn`/;
  for (const { about, record, checked, graded } of cases("fields")) {
    if (checked === null) assert.throws(() => check(record), ambiguous, about);
    if (checked) assert.equal(check(record).board, checked, about);
    if (graded === null) assert.throws(() => grade(record, ""), ambiguous, about);
    else {
      const { verdict, filled, found } = grade(record, "<answer>2134341212434321</answer>");
      assert.deepEqual([verdict, filled, found], ["correct", graded.split(".").length - 1, "tag"]);
    }
  }
});
