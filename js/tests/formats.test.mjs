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

test("check on what read gives agrees with checkAll, in both entries and through a file", () => {
  const [puzzle, right, other] = ["1..4.4.22.4....1", "1234341221434321", "2134342112434312"];
  const several = "..343412..434321";
  const grid = Array.from({ length: 4 }, () => [{ value: 1 }, {}, { givenPencilMarks: [2] }, {}]);
  const inputs = [
    { puzzle, solution: right },
    { puzzle, solution: other },
    { puzzle, entries: "11.............." },
    { puzzle, entries: right },
    { puzzle, category: "diagonal" },
    { puzzle, title: "Sudoku X" },
    { puzzle, rules: "Cats may not sit side by side." },
    { puzzle: several, rules: "Cats may not sit side by side." },
    { size: 4, grid, ruleset: "Normal sudoku rules apply." },
    { size: 4, grid: grid.map((row) => row.with(0, {})), line: [{}], solution: [...right] },
    JSON.parse(file("examples/variant.json")),
  ].map((record) => JSON.stringify(record));
  const outcomes = new Set();
  for (const input of [...inputs, `Puzzle 1\n${puzzle}\nSolution 1\n${other}\n`]) {
    for (const ignoreUnchecked of [false, true]) {
      for (const require of ["valid", "solved", "solvable", "unique"]) {
        const passes = (text, options) =>
          checkAll(text, { ...options, require, all: true }).records.map((it) => it.passed);
        const [expected, saved] = [
          passes(input, { ignoreUnchecked }),
          read(input, { ignoreUnchecked }),
        ];
        const label = `${input} ${require} ${ignoreUnchecked}`;
        assert.deepEqual(
          saved.map((it) => boards.check(it, { require }).passed),
          expected,
          label,
        );
        assert.deepEqual(
          saved.flatMap((it) => passes(JSON.stringify(it))),
          expected,
          label,
        );
        for (const passed of expected) outcomes.add(passed);
      }
    }
  }
  assert.equal(outcomes.size, 2);
  assert.throws(() => boards.isValid(read(inputs[4])[0]), /no verdict/);
  assert.ok(!boards.isValid(read(inputs[1])[0]));
  const hidden = `${inputs[4]}\n${JSON.stringify({ puzzle, hint: `11${right.slice(2)}` })}`;
  assert.throws(() => read(hidden), /another board/);
  assert.throws(() => read(`${puzzle}\n${puzzle}\n\nBoth are Sudoku X.`), /no verdict/);
});

test("the manual's examples give what they say", () => {
  const pages = file("docs/embed.md").toString();
  const names = { ...boards, checkAll, grade, read };
  const blocks = [...pages.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  assert.ok(blocks.length >= 3);
  for (const code of blocks) {
    const body = code.replace(/^import .*/gm, "").replace(/^(.+); \/\/ (.+)$/gm, "same($1, $2);");
    assert.notEqual(body, code.replace(/^import .*/gm, ""));
    new Function("same", ...Object.keys(names), body)(assert.deepEqual, ...Object.values(names));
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
