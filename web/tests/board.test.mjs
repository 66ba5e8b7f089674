import assert from "node:assert/strict";
import {
  AMBIGUOUS,
  BROKEN,
  fPuzzle,
  hopeless,
  PROPER,
  patterned,
  SMALL,
  SMALL_SOLUTION,
} from "./boards.mjs";
import { PHONE, pageTest } from "./page.mjs";

pageTest("it opens on a puzzle with no solution, and marks the suspects", async (visit) => {
  await visit.sees("findings", "is a suspect");
  assert.notDeepEqual(await visit.marked("suspect"), []);
});

pageTest("every example gets a verdict", async (visit, page) => {
  const names = await page.locator("#examples option:not([hidden])").allTextContents();
  const flawed = {
    "A mistyped clue": "No solution",
    "A repeated value": "Breaks a rule",
    "Several solutions": "Several solutions",
  };
  for (const label of names) {
    await page.getByLabel("Examples").selectOption({ label });
    await visit.verdict(flawed[label] ?? "One solution");
  }
});

pageTest("the one solution is hidden until it is asked for", async (visit) => {
  await visit.paste(SMALL);
  await visit.verdict("One solution");
  assert.equal(await visit.grid(), SMALL);
  await visit.press("Show the solution");
  assert.equal(await visit.grid(), SMALL_SOLUTION);
  await visit.type(1, 2, "2");
  assert.equal(await visit.grid(), `12${SMALL.slice(2)}`);
});

pageTest("several solutions show the cells that differ", async (visit) => {
  await visit.paste(AMBIGUOUS);
  await visit.verdict("Several solutions");
  assert.deepEqual(await visit.marked("differs"), ["r1c1", "r1c2", "r3c1", "r3c2"]);
});

pageTest(
  "a conflict is marked as it is typed, shows its unit, and is undone",
  async (visit, page) => {
    await visit.paste(PROPER);
    await visit.verdict("One solution");
    await visit.type(1, 2, "8");
    await visit.verdict("Breaks a rule");
    assert.deepEqual(await visit.marked("conflict"), ["r1c2", "r1c7"]);
    await page.getByRole("button", { name: "8 appears twice in row 1" }).hover();
    assert.equal(await page.locator(".in-unit").count(), 9);
    assert.equal(await page.locator(".pointed").count(), 2);
    await page.keyboard.press("Control+z");
    await visit.verdict("One solution");
    await visit.press("Undo");
    await visit.verdict("No solution");
  },
);

pageTest("answers leave the clues alone, and the wrong ones are found", async (visit, page) => {
  await visit.paste(SMALL);
  await visit.verdict("One solution");
  await page.getByLabel("Answers").check();
  await visit.type(1, 1, "3");
  await visit.sees("toast", "has a clue");
  await visit.type(1, 2, "3");
  await visit.type(4, 1, "4");
  await visit.press("Which answers are wrong?");
  await visit.verdict("1 wrong answer");
  assert.deepEqual(await visit.marked("wrong"), ["r1c2"]);
  await visit.type(1, 2, "2");
  await visit.press("Which answers are wrong?");
  await visit.sees("notes", "None of your answers is wrong");
  await visit.press("Clear");
  assert.equal(await visit.grid(), SMALL);
});

pageTest("sizes, boxes and variants change the rules", async (visit, page) => {
  await page.locator("#size").selectOption("6");
  await visit.verdict("An empty grid");
  await visit.type(1, 1, "1");
  await visit.type(3, 2, "1");
  await visit.verdict("Several solutions");
  await page.locator("#box").selectOption("3x2");
  await visit.verdict("Breaks a rule");
  await page.locator("#box").selectOption("none");
  await visit.verdict("Several solutions");
  await page.getByLabel("Anti-knight").check();
  await visit.verdict("Breaks a rule");
  await page.locator("#size").selectOption("9");
  for (const label of ["Windoku", "Diagonals"]) await page.getByLabel(label).check();
  await visit.type(2, 3, "1");
  await visit.type(4, 4, "1");
  await visit.sees("findings", "window");
  await page.getByLabel("Windoku").uncheck();
  await visit.type(9, 9, "1");
  await visit.sees("findings", "diagonal");
});

pageTest("a 16×16 board takes letters, or two digits", async (visit, page) => {
  await visit.paste(patterned(4));
  await visit.verdict("Solved");
  await visit.type(1, 1, "g");
  await visit.sees("findings", "16 appears twice in row 1");
  await page.keyboard.type("12");
  await visit.sees("findings", "12 appears twice in row 1");
  await page.reload();
  await visit.verdict("Breaks a rule");
  assert.equal(await visit.cell(1, 1).textContent(), "12");
});

pageTest("a hopeless search can be stopped, and never answers for another board", async (visit) => {
  await visit.paste(hopeless());
  await visit.verdict("Searching…");
  await visit.press("Stop");
  await visit.verdict("Undecided");
  await visit.press("Search further");
  await visit.verdict("Searching…");
  await visit.paste(SMALL);
  await visit.verdict("One solution");
});

pageTest("unchecked rules bar a verdict, through edits and sharing", async (visit, page) => {
  await visit.paste(fPuzzle(SMALL, { line: [{ lines: [["R1C1", "R1C2"]] }] }));
  await visit.verdict("No verdict");
  await visit.type(1, 2, "2");
  await visit.verdict("No verdict");
  await visit.press("Ignore them and check the rest");
  await visit.verdict("One solution");
  await visit.sees("notes", "Not checked");
  await page.reload();
  await visit.verdict("No verdict");
});

pageTest("rules in words are said, and a solver's entries are answers", async (visit) => {
  await visit.paste(fPuzzle(SMALL, { ruleset: "No cats." }, ".2"));
  await visit.verdict("One solution");
  await visit.sees("notes", "wrote in words");
  assert.match(await visit.cell(1, 2).getAttribute("aria-label"), /2, answer/);
});

pageTest(
  "rules in the cells of an f-puzzles grid survive edits and a reload",
  async (visit, page) => {
    const puzzle = JSON.parse(fPuzzle(SMALL));
    puzzle.grid[0][1].givenPencilMarks = [2, 4];
    await visit.paste(JSON.stringify(puzzle));
    await visit.verdict("One solution");
    await visit.type(1, 1, "Delete");
    await visit.type(1, 2, "3");
    await visit.verdict("Breaks a rule");
    const edited = await visit.grid();
    await page.reload();
    await visit.verdict("Breaks a rule");
    assert.equal(await visit.grid(), edited);
  },
);

pageTest("a wrong stored solution is never a pass", async (visit, page) => {
  await visit.paste(JSON.stringify({ puzzle: SMALL, solution: "2134342112434312" }));
  await visit.verdict("Wrong stored solution");
  await page.reload();
  await visit.sees("findings", "In the stored solution");
});

pageTest("a copied board reads back, with its rules", async (visit, page) => {
  await visit.paste(PROPER);
  await visit.verdict("One solution");
  assert.equal(await visit.copied("Copy"), PROPER);
  await page.getByLabel("Anti-king").check();
  const text = await visit.copied("Copy");
  await page.getByLabel("Anti-king").uncheck();
  await visit.paste(SMALL);
  await visit.cell(9, 9).waitFor({ state: "detached" });
  await visit.paste(text);
  await visit.cell(9, 9).waitFor();
  assert(await page.getByLabel("Anti-king").isChecked());
});

pageTest("the address survives sharing, a reload and the back button", async (visit, page) => {
  await visit.paste(PROPER);
  await visit.verdict("One solution");
  await page.getByLabel("Answers").check();
  await visit.type(1, 2, "7");
  const [link, shared] = [await visit.copied("Share"), await visit.grid()];
  assert.equal(link, page.url());
  await visit.paste(BROKEN);
  await visit.verdict("Breaks a rule");
  await page.reload();
  await visit.verdict("Breaks a rule");
  await page.goBack();
  await visit.verdict("One solution");
  assert.equal(await visit.grid(), shared);
  await page.goBack();
  await visit.verdict("No solution");
  await visit.paste(link);
  await visit.verdict("One solution");
  assert.equal(await visit.grid(), shared);
});

pageTest("a damaged address is said", async (visit, page) => {
  const encode = (json) => `#board=${Buffer.from(json).toString("base64url")}`;
  const damaged = [
    "#board=eyJib2FyZCI6",
    "#%zz",
    encode("null"),
    encode(JSON.stringify({ board: { puzzle: SMALL }, answers: PROPER })),
    encode(JSON.stringify({ board: { puzzle: SMALL, thermometer: 7 } })),
    encode(JSON.stringify({ board: { puzzle: SMALL, unheardOf: true } })),
  ];
  for (const fragment of damaged) {
    await visit.type(1, 1, "1");
    await page.goto(visit.address + fragment);
    await visit.verdict("An empty grid");
    await visit.sees("toast", "damaged");
  }
  await page.reload();
  await visit.sees("toast", "damaged");
});

pageTest("the keyboard alone is enough", async (visit, page) => {
  const { keyboard } = page;
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await keyboard.press("Tab");
  await keyboard.type(SMALL);
  await keyboard.press("Enter");
  await visit.verdict("One solution");
  const mostStops = 15;
  for (let stop = 0; stop < mostStops && !(await focused())?.startsWith("Row"); stop++) {
    await keyboard.press("Tab");
  }
  assert.equal(await focused(), "Row 1, column 1, 1, clue");
  for (const key of ["ArrowDown", "End", "ArrowLeft", "4"]) await keyboard.press(key);
  assert.equal(await focused(), "Row 2, column 3, 4, clue, breaks a rule");
  await keyboard.press("Backspace");
  assert.equal(await focused(), "Row 2, column 3, blank");
  assert.equal(await page.locator("#grid [tabindex='0']").count(), 1);
});

pageTest(
  "a phone has a number pad, large targets and no sideways scroll",
  async (visit, page) => {
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth);
    await visit.cell(1, 1).tap();
    await page.locator("#pad").getByText("9").tap();
    await visit.verdict("Breaks a rule");
    await visit.pick(`${"long-name".repeat(20)}.txt`, `${patterned(5)}\n${patterned(5)}\n`);
    await visit.verdict("Solved");
    assert.equal(await overflow(), PHONE.viewport.width);
    const small = await page
      .locator("button:visible, select:visible")
      .evaluateAll((all) =>
        all
          .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
          .map((it) => it.outerHTML),
      );
    assert.deepEqual(small, []);
  },
  PHONE,
);

pageTest("it follows the dark theme", async (_, page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
});
