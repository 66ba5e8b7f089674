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
  await visit.sees("caption", "Example");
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
  await visit.verdict("1 wrong answer");
  assert.deepEqual(await visit.marked("wrong"), ["r1c2"]);
  await visit.type(1, 2, "2");
  await visit.verdict("Right so far");
  await visit.press("Clear");
  assert.equal(await visit.grid(), SMALL);
});

pageTest("answers are searched too where there are several solutions", async (visit) => {
  await visit.paste(JSON.stringify({ puzzle: "1...............", entries: ".2....3........." }));
  await visit.verdict("1 wrong answer");
  await visit.type(1, 2, "3");
  await visit.sees("verdict", "Your answers can be completed");
});

pageTest("rules go with their puzzle", async (visit, page) => {
  await page.locator("#diagonals").selectOption("Both");
  for (const label of ["Windoku", "Anti-king"])
    await page.getByLabel(label, { exact: true }).check();
  await visit.paste(patterned(3));
  await visit.verdict("Solved");
  await page.locator("#size").selectOption("6");
  await page.locator("#box").selectOption("3x2");
  await visit.paste("1............1".padEnd(36, "."));
  await visit.verdict("Several solutions");

  await visit.paste(
    JSON.stringify({
      puzzle: SMALL,
      "diagonal+": true,
      cages: [{ sum: 9, cells: ["r1c1", "r1c4", "r1c3"] }],
    }),
  );
  await visit.sees("legend", "Killer cages");
  assert.equal(await page.locator("#diagonals").inputValue(), "From bottom left");
  await visit.press("Clear");
  await visit.verdict("An empty grid");
  assert.equal(await page.locator("#legend").textContent(), "");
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
  await page.getByLabel("Windoku", { exact: true }).check();
  await page.locator("#diagonals").selectOption("Both");
  await visit.type(2, 3, "1");
  await visit.type(4, 4, "1");
  await visit.sees("findings", "window");
  await page.getByLabel("Windoku", { exact: true }).uncheck();
  await visit.type(9, 9, "1");
  await visit.sees("findings", "diagonal");
});

pageTest("a 16×16 board takes letters, or two digits", async (visit, page) => {
  await visit.paste(patterned(4));
  await visit.verdict("Solved");
  await visit.type(1, 1, "g");
  await visit.sees("findings", "16 appears twice in row 1");
  await visit.cell(1, 1).click();
  await page.keyboard.type("12");
  await visit.sees("findings", "12 appears twice in row 1");
  await page.reload();
  await visit.verdict("Breaks a rule");
  assert.equal(await visit.cell(1, 1).textContent(), "12");
  await visit.press("Clear");
  await visit.cell(1, 1).click();
  await page.keyboard.type("1 10.917");
  const row = await page.getByRole("gridcell").allTextContents();
  assert.deepEqual(row.slice(0, 7), ["1", "10", "", "9", "1", "7", ""]);
});

pageTest(
  "a hopeless search stays stopped, and never answers for another board",
  async (visit, page) => {
    await visit.paste(hopeless());
    await visit.verdict("Searching…");
    await page.getByRole("button", { name: "Stop" }).dblclick();
    await visit.verdict("Undecided");
    await page.getByRole("button", { name: "Search further" }).press("Enter");
    await visit.verdict("Searching…");
    await visit.paste(SMALL);
    await visit.verdict("One solution");
  },
);

pageTest("unchecked rules bar a verdict, through edits and sharing", async (visit, page) => {
  await visit.paste(fPuzzle(SMALL, { line: [{ lines: [["R1C1", "R1C2"]] }] }));
  await visit.verdict("No verdict");
  await visit.type(1, 2, "2");
  await page.reload();
  await visit.verdict("No verdict");
  await page.getByRole("button", { name: "Ignore them" }).dblclick({ delay: 100 });
  await visit.verdict("One solution");
  await visit.sees("notes", "Not checked: drawn lines.");
  assert.equal(await page.locator("#verdict").getAttribute("data-tone"), "doubtful");
  assert.equal(await visit.grid(), `12${SMALL.slice(2)}`);
});

pageTest("rules in words are said, and a solver's entries are answers", async (visit) => {
  await visit.paste(fPuzzle(SMALL, { ruleset: "No cats." }, ".2"));
  await visit.verdict("Right so far");
  await visit.sees("notes", "rules in words");
  assert.match(await visit.cell(1, 2).getAttribute("aria-label"), /2, answer/);
  await visit.paste(fPuzzle(AMBIGUOUS, { ruleset: "No cats." }));
  await visit.verdict("No verdict");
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

pageTest("a wrong stored solution is never a pass, and shows where", async (visit, page) => {
  await visit.paste(JSON.stringify({ puzzle: SMALL, solution: `13${SMALL_SOLUTION.slice(2)}` }));
  await visit.verdict("Wrong stored solution");
  await page.reload();
  await visit.sees("findings", "The stored solution has 3 at r1c2, where 2 belongs");
  assert.deepEqual(await visit.marked("stored"), ["r1c2"]);
  assert.equal(await visit.cell(1, 2).textContent(), "3");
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
  await visit.verdict("Right so far");
  assert.equal(await visit.grid(), shared);
  await page.goBack();
  await visit.verdict("No solution");
  await visit.paste(`Is mine right? See [this](${link}), please. 12:30`);
  await visit.verdict("Right so far");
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
  assert.equal(await focused(), "Row 2, column 4, 2, clue");
  await keyboard.press("ArrowLeft");
  assert.equal(await focused(), "Row 2, column 3, 4, clue, breaks a rule");
  await keyboard.press("Backspace");
  assert.equal(await focused(), "Row 2, column 3, blank");
  assert.equal(await page.locator("#grid [tabindex='0']").count(), 1);
});

pageTest(
  "on a phone, a picture stands above the grid to type from",
  async (visit, page) => {
    await visit.pick("shot.png", await page.screenshot(), "image/png");
    await visit.verdict("An empty grid");
    for (const key of ["5", "Blank", "5"]) await page.locator("#pad").getByText(key).tap();
    await visit.verdict("Breaks a rule");
    assert.deepEqual(await visit.marked("conflict"), ["r1c1", "r1c3"]);
    assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^Row 1, column 4/);
    assert.deepEqual(await offScreen(page, ["picture", "verdict", "grid", "pad"]), []);
  },
  PHONE,
);

/** Those of the elements with these `ids` that are not wholly on the screen. */
function offScreen(page, ids) {
  const isOff = (id) => {
    const { top, bottom, height } = document.getElementById(id).getBoundingClientRect();
    return height === 0 || top < 0 || bottom > innerHeight;
  };
  return page.evaluate(`${JSON.stringify(ids)}.filter(${isOff})`);
}

pageTest(
  "a phone has all on one screen, large targets and no sideways scroll",
  async (visit, page) => {
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth);
    await visit.cell(1, 1).tap();
    await page.locator("#pad").getByText("9").tap();
    await visit.verdict("Breaks a rule");
    assert.deepEqual(await offScreen(page, ["caption", "verdict", "grid", "pad", "undo"]), []);
    await visit.pick(`${"long-name".repeat(20)}.txt`, `${patterned(3)}\n${patterned(3)}\n`);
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

pageTest("it follows the dark theme, in which a black dot stays black", async (_, page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.getByLabel("Examples").selectOption("Lines and dots");
  const fill = (look) =>
    page
      .locator(`.drawing .${look}`)
      .first()
      .evaluate((it) => getComputedStyle(it).fill);
  assert.deepEqual(
    [await fill("black"), await fill("white")],
    ["rgb(0, 0, 0)", "rgb(255, 255, 255)"],
  );
});
