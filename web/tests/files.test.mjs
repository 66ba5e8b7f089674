import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { AMBIGUOUS, BROKEN, fPuzzle, hopeless, PROPER, patterned, SMALL } from "./boards.mjs";
import { pageTest } from "./page.mjs";

pageTest("100,000 boards give counts, pages of failures and a report", async (visit, page) => {
  const lines = Array.from({ length: 100_000 }, (_, nth) => (nth % 10 === 9 ? BROKEN : PROPER));
  await visit.pick("many.txt", lines.join("\n"));
  await visit.sees("source-summary", "100,000 boards: 90,000 with one solution, 10,000 failed");
  await visit.verdict("Breaks a rule");
  await visit.press("Next");
  await visit.sees("position", "2 of 10,000");
  await visit.press("Later page");
  await visit.sees("record-list", "Line 80");
  assert((await page.locator("#record-list li").count()) < 10);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    visit.press("Save the report"),
  ]);
  const text = await readFile(await download.path(), "utf8");
  const report = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(report.length, 10_001);
  assert.equal(report[0].line, 10);
  assert.equal(report.at(-1).summary.failed, 10_000);
});

pageTest("reading can be stopped, which is no verdict", async (visit) => {
  await visit.pick("hard.jsonl", `${hopeless()}\n`.repeat(20));
  await visit.sees("reading-count", "of 20");
  await visit.press("Stop");
  await visit.sees("source-summary", "Stopped, with no verdict");
  await visit.pick("easy.txt.gz", gzipSync(SMALL));
  await visit.verdict("One solution");
});

pageTest("a dropped file is judged by what is required of it", async (visit, page) => {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "two.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, `${SMALL}\n${AMBIGUOUS}\n`);
  await visit.sees("source-summary", "1 with one solution, 1 failed");
  await visit.verdict("Several solutions");
  await page.getByLabel("Each board must").selectOption("valid");
  await visit.sees("source-summary", "2 with no rule broken (which does not mean solvable)");
  assert.notEqual(await page.locator("#source-summary").getAttribute("data-tone"), "good");
});

pageTest("what cannot be read never wears the last board's verdict", async (visit) => {
  await visit.paste(PROPER);
  await visit.verdict("One solution");
  await visit.paste(PROPER.slice(1));
  await visit.sees("source", "80");
  await visit.verdict("No board to show");
  await visit.press("Close");
  await visit.verdict("One solution");
});

pageTest(
  "a file with unchecked rules is no success until they are ignored",
  async (visit, page) => {
    const drawn = fPuzzle(SMALL, { line: [{ lines: [["R1C1", "R1C2"]] }] });
    await visit.pick("drawn.jsonl", `${drawn}\n${drawn}\n`);
    await visit.sees("source-summary", "No full verdict");
    assert.notEqual(await page.locator("#source-summary").getAttribute("data-tone"), "good");
    await page.locator("#troubles").getByRole("button", { name: "Ignore them" }).first().click();
    await visit.sees("source-summary", /^2 boards: 2 with one solution.*not checked/);
  },
);

pageTest("hints are the page's own controls", async (visit, page) => {
  await visit.pick("mixed.txt", `${SMALL}\n${PROPER}\n`);
  await visit.sees("record-trouble", "expected 81 cells, found 16");
  assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]/);
  await visit.press("Set size to any");
  await visit.sees("source-summary", "2 with one solution, 0 failed");

  await visit.paste(patterned(3).replace(/\d/g, (digit) => "ABCDEFGHI"[digit - 1]));
  await visit.sees("source-summary", "No board could be read");
  await page.getByText("How to read it").click();
  await page.getByLabel("Symbols").fill("A-I");
  await page.keyboard.press("Tab");
  await visit.verdict("Solved");
});

pageTest("a format that the page lacks points to the command", async (visit) => {
  await visit.pick("boards.parquet", "PAR1\0\0\0\0\0\0\0\0PAR1");
  await visit.sees("troubles", "This page lacks that format. The sudoku-check command");
});

pageTest("names and keys from a file stay text", async (visit, page) => {
  const markup = "<img src=x><b>bold</b>";
  const puzzle = fPuzzle(SMALL, { title: markup, [markup]: [1] });
  await visit.pick(markup, `${puzzle}\n${puzzle}\n`);
  await visit.sees("source-name", markup);
  await visit.paste(puzzle);
  await visit.sees("notes", markup);
  assert.equal(await page.locator("img, b").count(), 0);
});

pageTest("variants that are set by hand hold for a paste, and for a file", async (visit, page) => {
  await page.getByLabel("Diagonals").check();
  await page.reload();
  await page.locator("#size").selectOption("4");
  await visit.paste(patterned(3));
  await visit.sees("findings", "diagonal");
  await visit.paste(`${patterned(3)}\n${patterned(3)}`);
  await visit.sees("source-summary", "0 with one solution, 2 failed");
  await visit.sees("position", "1 of 2");
  await page.getByLabel("Diagonals").uncheck();
  await visit.sees("source-summary", "The rules have changed");
  await visit.press("Start again");
  await visit.sees("source-summary", "2 with one solution, 0 failed");

  // Those that came with a puzzle go with it.
  await visit.paste(JSON.stringify({ puzzle: patterned(3), variant: "diagonal" }));
  await visit.verdict("Breaks a rule");
  await visit.paste(patterned(3));
  await visit.verdict("Solved");
});

pageTest("boxes that are set by hand hold for boards of their size", async (visit, page) => {
  await page.locator("#size").selectOption("6");
  await page.locator("#box").selectOption("3x2");
  await visit.paste("hello");
  await visit.sees("source-summary", "No board could be read");
  await visit.paste("1............1".padEnd(36, "."));
  await visit.verdict("Breaks a rule");
  await visit.paste(PROPER);
  await visit.verdict("One solution");
});

pageTest("what the verdict leaves out of a record is said", async (visit, page) => {
  await visit.paste(`${SMALL}\n${SMALL}\n# ${AMBIGUOUS}`);
  await visit.sees("source-summary", "Not checked: 1 board in comments");
  await page.getByLabel("Each board must").selectOption("minimal");
  await visit.sees("record-trouble", "not minimal, since any one of r1c4, r2c4");

  await visit.paste("1.......1".padEnd(36, "."));
  await visit.press("Set boxes to 3x2");
  await visit.verdict("Several solutions");

  const fromZero = (symbol) => (Number.parseInt(symbol, 36) - 1).toString(16);
  await visit.paste(patterned(4).replace(/./g, fromZero));
  await visit.press("Set symbols to 0-F");
  await visit.sees("notes", "The symbols 0 to F are shown as 1 to 16");
});

pageTest("no record stays marked once Undo has left it", async (visit, page) => {
  await visit.paste(`${BROKEN}\n${BROKEN}`);
  await visit.verdict("Breaks a rule");
  assert.equal(await page.locator("#record-list [aria-current]").count(), 1);
  await visit.press("Undo");
  await visit.verdict("No solution");
  assert.equal(await page.locator("#record-list [aria-current]").count(), 0);
});
