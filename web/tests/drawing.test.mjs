// The parts of the drawing that need no browser. Vite loads them, since Node 20 reads no TypeScript.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

async function load(name) {
  const file = fileURLToPath(new URL(`../src/drawing/${name}.ts`, import.meta.url));
  return (await runnerImport(file)).module;
}

const { under } = await load("clues");
const { centreOf } = await load("geometry");
const { readLayout } = await load("layout");
const { Margin } = await load("margin");
const { Lanes, Spots } = await load("room");
const { outline } = await load("outline");
const { RULES } = await load("rules");

const areasOf = (saved) =>
  readLayout(saved)
    .areas.map((area) => area ?? "-")
    .join("");

test("every key of a board in the manual's lists is one rule of the drawing", async () => {
  const manual = await readFile(new URL("../../docs/variants.md", import.meta.url), "utf8");
  const items = manual
    .split("## The rules\n")[1]
    .match(/^(- | {2}).*/gm)
    .join();
  const fields = ["value", "values", "lines", "cages", "direction"];
  const keys = [...items.matchAll(/`([a-z+-]+)`/g)]
    .map(([, key]) => key)
    .filter((it) => !fields.includes(it));
  assert.ok(keys.length > 30);
  for (const key of keys) {
    const saved = { [key]: key === "negative" ? ["xv"] : [{ value: "1" }] };
    const found = RULES.filter(({ key, read = under(key) }) => read(saved, 9).length > 0);
    assert.equal(found.length, 1, key);
  }
});

test("boxes are no taller than wide, and a prime side has none", () => {
  assert.equal(areasOf({ size: 6 }), "000111000111222333222333444555444555");
  assert.equal(areasOf({ size: 3 }), "---------");
});

test("a shape or regions replace the usual boxes", () => {
  const regions = [0, 0, 1, 1];
  assert.equal(areasOf({ size: 2, regions }), "0011");
  assert.equal(areasOf({ size: 4, box: "none" }), "-".repeat(16));
  assert.equal(areasOf({ size: 6, box: "3x2" }), "001122001122001122334455334455334455");
  const row = [{ region: 1 }, { region: null }];
  assert.equal(areasOf({ size: 2, grid: [row, row] }), "1-1-");
});

test("an outline has a loop for each piece and each hole", () => {
  const loops = (cells) => outline(cells, 0.1, 0).split("Z").length - 1;
  const ring = [0, 1, 2, 3, 5, 6, 7, 8].map((index) => centreOf(Math.floor(index / 3), index % 3));
  assert.equal(loops([]), 0);
  assert.equal(loops([centreOf(0, 0), centreOf(0, 1), centreOf(1, 1)]), 1);
  assert.equal(loops([centreOf(0, 0), centreOf(1, 1)]), 2);
  assert.equal(loops(ring), 2);
});

test("marks that share an edge or a path make room for each other", () => {
  const spots = new Spots([[1, 1]]);
  assert.deepEqual(spots.take([1, 1], [2, 1]), [2, 1]);
  const [lanes, line] = [new Lanes(), [centreOf(0, 0), centreOf(0, 1)]];
  const shifts = [[line], [line.toReversed()], [[centreOf(0, 1), centreOf(1, 1)]]];
  const [first, second, crossing] = shifts.map((lines) => lanes.take(lines));
  assert.notDeepEqual(first, second);
  assert.deepEqual(first, crossing);
});

test("outside clues that share a place back away along their own lines", () => {
  const margin = new Margin(9);
  const cells = [centreOf(-1, 3)];
  assert.deepEqual(margin.place({ cells }).cells, cells);
  assert.equal(margin.width, 1);
  assert.deepEqual(margin.place({ cells }).cells, [centreOf(-2, 3)]);
  assert.deepEqual(margin.place({ cells, direction: [1, 1] }).cells, [centreOf(-2, 2)]);
  assert.equal(margin.width, 2);
});
