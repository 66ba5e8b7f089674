import assert from "node:assert/strict";

import { test } from "node:test";

import { candidates, check, isValid, isValidMany, mistakes, save, values } from "sudoku-check";

const SOLUTION =
  "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
const SEVERAL = "..343412..434321";
const numbers = (text) => [...text].map((symbol) => Number(symbol) || 0);
const rows = (cells, side) =>
  Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));

test("a board is the same in every form, on the shortcut and off it", () => {
  for (const text of [SOLUTION, `.${SOLUTION.slice(1)}`, `2${SOLUTION.slice(1)}`, SEVERAL]) {
    const [cells, side] = [numbers(text), Math.sqrt(text.length)];
    const forms = [
      text,
      cells,
      Uint8Array.from(cells),
      Int32Array.from(cells),
      rows(cells, side),
      rows([...text], side),
      rows(text, side),
      rows(
        cells.map((value) => value || null),
        side,
      ),
      { puzzle: text },
    ];
    for (const form of forms) {
      assert.equal(check(form).board, text);
      assert.equal(isValid(form), !text.startsWith("2"));
      assert.equal(isValid(form, {}), isValid(form));
      assert.deepEqual([...values(form)], cells);
      const unique = { require: "unique" };
      assert.deepEqual(check(form, unique), check(form, { ...unique, explain: false }));
    }
  }
});

test("a violation has its cells from 0, its unit and its sentence", () => {
  assert.deepEqual(check("1..1............").violations, [
    {
      kind: "duplicate",
      value: 1,
      unit: "row",
      number: 1,
      cells: [
        [0, 0],
        [0, 3],
      ],
      unit_cells: [
        [0, 0],
        [0, 1],
        [0, 2],
        [0, 3],
      ],
      message: "1 appears twice in row 1: r1c1, r1c4",
    },
  ]);
});

test("malformed input throws its cause, and never breaks the next call", () => {
  const withFirst = (value) => rows([value, ...numbers(SOLUTION).slice(1)], 9);
  for (const [board, cause] of [
    [SOLUTION.slice(1), /expected 81 cells, found 80/],
    [`é${SOLUTION.slice(1)}`, /r1c1/],
    [new Uint8Array(80), /expected 81 cells, found 80/],
    [new Uint8Array(81).fill(10), /10 at r1c1/],
    [withFirst(257), /257 at r1c1/],
    [withFirst(1.5), /r1c1/],
    [withFirst(Number.NaN), /r1c1/],
    [withFirst(true), /r1c1/],
    [undefined, /expected a board/],
    [[], /side/],
    [{}, /expected a "puzzle"/],
    [".".repeat(25), /no boxes fit/],
    [{ puzzle: SOLUTION, thermos: [1] }, /`thermos`/],
    ["https://sudokupad.app/abc", /sudoku-check\/formats/],
  ]) {
    assert.throws(() => isValid(board), cause);
    assert.throws(() => check(board), cause);
    assert.ok(isValid(SOLUTION) && check(SOLUTION).passed);
  }
  assert.throws(() => check(SOLUTION, { require: "proper" }), /requirements are/);
  assert.throws(() => check(SOLUTION, { varient: "diagonal" }), /"varient"/);
});

test("an option in the wrong place is refused, and never ignored", () => {
  const cage = { cells: ["R1C1", "R1C2"], value: Number.NaN };
  for (const [call, cause] of [
    [() => check(SEVERAL, "unique"), /plain object/],
    [() => isValid(SEVERAL, ["diagonal"]), /plain object/],
    [() => isValid(SEVERAL, { rules: new Map([["diagonal-", true]]) }), /plain object/],
    [() => isValid(SEVERAL, { require: "unique" }), /no option `require`/],
    [() => isValidMany(new Uint8Array(16), { size: 4, require: "solved" }), /no option `require`/],
    [() => isValidMany(new Uint8Array(16 * 81), 4), /size: 4/],
    [() => isValid(SEVERAL, { rules: { killercage: [cage] } }), /killercage.value/],
    [() => isValid(SEVERAL, Object.create({ variant: "diagonal" })), /plain object/],
    [() => isValid(SEVERAL, { rules: 5 }), /plain object/],
    [() => isValid(SEVERAL, { box: "junk", regions: "AABBAABBCCDDCCDD" }), /junk/],
    [() => check(SEVERAL, { budget: -1 }), /budget/],
    [() => mistakes(SEVERAL, save(SEVERAL, { variant: "diagonal" })), /other rules/],
  ]) {
    assert.throws(call, cause);
  }
  assert.deepEqual([SEVERAL, SOLUTION].map(isValid), [true, true]);
  assert.equal(check(SEVERAL, { require: "unique", budget: Infinity }).search, "multiple");
});

test("rules come from options, or from a saved board", () => {
  const corners = "1..............1";
  assert.ok(isValid(corners) && !isValid(corners, { variant: "diagonal" }));
  const saved = JSON.parse(JSON.stringify(save(corners, { variant: ["diagonal"] })));
  assert.ok(!isValid(saved) && !isValid(numbers(corners), { rules: saved }));
  assert.ok(isValid(".".repeat(25), { box: "none" }));
  const rules = { thermometer: [{ lines: [["R1C2", "R1C1"]] }] };
  assert.deepEqual(check(SEVERAL, { rules, require: "unique" }).witnesses, ["2134341212434321"]);
});

test("a search has its evidence, and a spent budget is no pass", () => {
  const several = check(SEVERAL, { require: "unique" });
  assert.deepEqual([several.search, several.witnesses.length], ["multiple", 2]);
  const none = check(".3...4...1.3..2.", { require: "unique", explain: true });
  assert.deepEqual(
    [none.search, none.suspects.length, none.fixes[0]],
    ["none", 4, { cell: [1, 1], value: 2 }],
  );
  const spent = check(".".repeat(81), { require: "solvable", budget: 0 });
  assert.deepEqual([spent.search, spent.passed], ["undecided", false]);
  assert.equal(spent.hint, "to search for longer, pass `budget`");
});

test("candidates respect sums, and mistakes are the wrong entries", () => {
  const rules = { cages: [{ sum: 17, cells: ["r1c1", "r1c2"] }] };
  assert.deepEqual(candidates(new Uint8Array(81), { rules })[0][1], [8, 9]);
  assert.deepEqual(mistakes("..3434122.434321", ".13434122.434321"), [[0, 1]]);
  const saved = save(SEVERAL, { box: "none" });
  assert.deepEqual(mistakes(saved, saved, { rules: { odd: [{ cell: "R1C1" }] } }), []);
  assert.throws(() => mistakes(".3...4...1.3..2.", SEVERAL), /no solution/);
});

test("a batch agrees with single calls, after the memory has grown too", () => {
  const count = 50_000;
  const bytes = new Uint8Array(count * 81).map((_, at) => (at % 997 ? SOLUTION[at % 81] : at % 10));
  const verdicts = isValidMany(bytes);
  const singly = verdicts.map((_, nth) => isValid(bytes.subarray(nth * 81, nth * 81 + 81)));
  assert.ok(verdicts.includes(0) && verdicts.includes(1) && verdicts.length === count);
  assert.deepEqual(verdicts, singly);
  assert.deepEqual([...isValidMany(new Uint8Array(32).fill(5, 31), { size: 4 })], [1, 0]);
  assert.throws(() => isValidMany(new Uint8Array(80)), /whole number of boards/);
  assert.throws(() => isValidMany(new Int32Array(81)), /TypeError: .* in a Uint8Array/);
});

test("rules take cells in the form that results give them", () => {
  const [first, second] = check("1..1............").violations[0].cells;
  const named = { cages: [{ sum: 3, cells: ["r1c1", "r1c4"] }], odd: [{ cell: "R1C4" }] };
  const rules = { cages: [{ sum: 3, cells: [first, second] }], odd: [{ cell: second }] };
  const thermometer = [{ lines: [[first, [1, 1]]] }];
  assert.deepEqual(save(SEVERAL, { rules }), save(SEVERAL, { rules: named }));
  assert.deepEqual(save({ puzzle: SEVERAL, thermometer }).thermometer, [
    { lines: [["R1C1", "R2C2"]] },
  ]);
  assert.throws(
    () => isValid(SEVERAL, { rules: { odd: [{ cell: [4, 0] }] } }),
    /off the 4×4 board/,
  );
});

test("a saved board may carry a game's own keys, unless one is a rule", () => {
  const own = {
    id: 7,
    seconds: 31.5,
    notes: { r1c1: [1, 2] },
    title: "Monday",
    boxWidth: 2,
    boxHeight: 2,
  };
  const game = { puzzle: SEVERAL, ...own };
  assert.deepEqual(check(game), check(SEVERAL));
  assert.deepEqual(save(game), { size: 4, ...game });
  assert.deepEqual(candidates({ ...game, entries: "1".padEnd(16, ".") })[0][1], [2]);
  assert.ok(!check({ ...game, Answer: "1".repeat(16) }).passed);
  assert.ok(isValid("1...............", { rules: game }));
  assert.ok(check({ ...save(SEVERAL, { variant: "windoku" }), title: "Windoku 3" }).size);
  for (const rule of [
    { type: "killer" },
    { meta: { antiknight: true } },
    { varient: "diagonal" },
  ]) {
    const board = { puzzle: "1...............", ...rule };
    assert.throws(() => check(board), /rule/);
  }
  assert.throws(() => isValid(SEVERAL, { rules: { thermometr: [1] } }), /"thermometr"/);
});
