// Nothing that a person has put on the page is lost.

import assert from "node:assert/strict";
import { BROKEN, fPuzzle, PROPER, patterned, SMALL, SMALL_SOLUTION } from "./boards.mjs";
import { pageTest } from "./page.mjs";

pageTest("every change is undone and redone, with the switch", async (visit, page) => {
  const states = [];
  const state = async () => [await visit.state(), await page.getByLabel("Answers").isChecked()];
  const step = async (change, verdict) => {
    states.push(await state());
    await change();
    await visit.verdict(verdict);
  };
  await step(() => visit.paste(SMALL), "One solution");
  await page.getByLabel("Answers").check();
  await step(() => visit.type(1, 2, "2"), "Right so far");
  await step(() => visit.paste(`${BROKEN}\n${BROKEN}`), "Breaks a rule");
  await step(() => visit.paste("hello"), "No board to show");
  await step(() => visit.paste(PROPER), "One solution");
  await step(() => visit.press("Clear"), "An empty grid");
  states.push(await state());
  for (const expected of states.toReversed().slice(1)) {
    await visit.press("Undo");
    assert.deepEqual(await state(), expected);
  }
  for (const expected of states.slice(1)) {
    await page.keyboard.press("Control+Shift+z");
    assert.deepEqual(await state(), expected);
  }
});

pageTest("what is copied or shared comes back the same", async (visit, page) => {
  const high = patterned(4).replace(/\d/g, ".");
  const marks = JSON.parse(fPuzzle(".".repeat(256), { title: "Killer Queen", line: [{}] }));
  marks.grid[0][1] = { givenPencilMarks: [2, 14] };
  const texts = [
    PROPER,
    "1...............",
    JSON.stringify({ size: 16, puzzle: high }),
    JSON.stringify({
      size: 16,
      puzzle: high,
      entries: `1${high.slice(1)}`,
      solution: patterned(4),
    }),
    JSON.stringify({ size: 12, puzzle: "C".padEnd(144, "."), box: "4x3" }),
    JSON.stringify({ size: 5, puzzle: ".".repeat(25), box: "none", entries: "5".padEnd(25, ".") }),
    JSON.stringify({ puzzle: SMALL, solution: "2134342112434312", variant: "diagonal" }),
    JSON.stringify({ ...marks, entries: "G".padEnd(256, "."), solution: patterned(4) }),
    fPuzzle(SMALL, { title: "Arrow", ruleset: "Normal sudoku rules apply." }, ".2"),
    `Sudoku X\n${PROPER}`,
  ];
  const open = async (text) => {
    await page.locator("#size").selectOption("7");
    await visit.paste(text);
    await page.waitForFunction(() => document.querySelector("#size").value !== "7");
    return visit.state();
  };
  for (const text of texts) {
    const expected = await open(text);
    const [copy, link] = [await visit.copied("Copy"), await visit.copied("Share")];
    assert.deepEqual(await open(copy), expected, copy);
    assert.deepEqual(await open(`see ${link}.`), expected, link);
    await page.reload();
    assert.deepEqual(await visit.state(), expected, link);
  }
});

pageTest("a link in the first form opens whole", async (visit, page) => {
  const parts = {
    board: { size: 4, puzzle: SMALL, odd: [{ cell: "R1C1" }] },
    wishes: { variants: [] },
    answers: ".2..............",
    stored: SMALL_SOLUTION,
    unchecked: ["line", "ruleset"],
  };

  const link = `${visit.address}#board=${Buffer.from(JSON.stringify(parts)).toString("base64url")}`;
  for (const open of [() => page.goto(link), () => visit.paste(link)]) {
    await page.getByLabel("Examples").selectOption("A repeated value");
    await open();
    await visit.verdict("No verdict");
    const { entries, solution, unchecked, odd } = JSON.parse(await visit.copied("Copy"));
    assert.deepEqual(
      [entries, solution, unchecked, odd],
      [`12${SMALL.slice(2)}`, SMALL_SOLUTION, parts.unchecked, parts.board.odd],
    );
  }
});

pageTest("a link keeps what stands beside it, and its place", async (visit) => {
  const link = (board) =>
    `${visit.address}#board=${Buffer.from(JSON.stringify({ board })).toString("base64url")}`;
  const [plain, wrong] = [link({ puzzle: SMALL }), "2134342112434312"];
  await visit.paste(`Anti-knight sudoku: ${plain}`);
  await visit.verdict("No verdict");
  await visit.paste(`title,puzzle,solution\nMon,${plain},${wrong}\nTue,${plain},${SMALL_SOLUTION}`);
  await visit.sees("source-summary", "No full verdict");
  await visit.paste(
    `${plain}\n${link({ puzzle: SMALL, entries: "13".padEnd(16, ".") })}\n${plain.slice(0, -9)}`,
  );
  await visit.sees("source-summary", "3 boards: 1 with one solution, 1 failed, 1 unreadable");
  await visit.sees("record-list", /Line 2 A wrong answer.*Line 3 Unreadable/);
});

pageTest("all the mends and edits of a file last, under its newest rules", async (visit, page) => {
  const cut = PROPER.slice(1);
  await visit.pick("set.txt", [PROPER, PROPER, PROPER, cut, BROKEN, cut].join("\n"));
  await page.locator("#text").and(page.locator(".mending *")).fill("");
  await visit.press("Next");
  await visit.verdict("Breaks a rule");
  await visit.type(1, 6, "Delete");
  await visit.press("Next");
  await visit.verdict("No board to show");
  await page.locator("#text").fill(PROPER);
  await visit.press("Check");
  await visit.sees("source-summary", "5 boards: 4 with one solution, 1 failed.");
  await visit.verdict("One solution");
  await page.getByText("How to read it").click();
  await page.getByLabel("King's move").check();
  await visit.sees("source-summary", "5 failed");
  await page.getByRole("button", { name: "edited since" }).click();
  await visit.sees("position", "4 of 5");
  await visit.sees("legend", "Anti-king");
  await visit.shows(PROPER);
});

pageTest("a paste that fails is kept, with its fault marked", async (visit, page) => {
  const damaged = `${PROPER.slice(0, 30)}q${PROPER.slice(31)}`;
  await visit.paste(damaged);
  await visit.sees("text-copy mark", /^q$/);
  assert.equal(await page.locator("#text").inputValue(), damaged);
  await page.locator("#copy").click({ force: true });
  await visit.sees("toast", "no board to copy");
  await page.locator("#text").fill(PROPER);
  await visit.press("Check");
  await visit.verdict("One solution");
  assert.equal(await page.locator("#text").inputValue(), "");

  await visit.paste(`${visit.address}#board=eyJib2FyZCI6`);
  await visit.sees("record-trouble", "cut short");
  assert.match(await page.locator("#text").inputValue(), /#board=/);
});

pageTest(
  "a file's records keep their edits, and an unreadable one is mended",
  async (visit, page) => {
    await visit.pick(
      "set.csv",
      `id,puzzle\r\na,${BROKEN}\r\nb,${PROPER}\r\nc,${PROPER.slice(1)}\r\n`,
    );
    await visit.verdict("Breaks a rule");
    await visit.type(1, 6, "Delete");
    await visit.verdict("One solution");
    await visit.press("Next");
    await visit.verdict("No board to show");
    assert.equal(await page.locator("#text").inputValue(), `c,${PROPER.slice(1)}`);
    await page.locator("#text").fill(`c,${PROPER}`);
    await visit.press("Previous");
    await visit.verdict("One solution");
    await visit.sees("record-list", "a · Line 2 Breaks a rule, edited since");
    await visit.press("Next");
    await visit.verdict("No board to show");
    await visit.press("Check");
    await visit.sees("source-summary", "3 boards: 2 with one solution, 1 failed.");
    await visit.sees("source-name", "set.csv (edited)");
    await visit.shows(PROPER);
  },
);
