import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { AMBIGUOUS, BROKEN, fPuzzle, hopeless, PROPER, patterned, SMALL } from "./boards.mjs";
import { pageTest } from "./page.mjs";

pageTest("150,000 failures give counts, pages and a report", async (visit, page) => {
  page.setDefaultTimeout(120_000);
  await visit.pick("many.txt", `${PROPER}\n${`${BROKEN}\n`.repeat(150_000)}`);
  await visit.sees("source-summary", "150,001 boards: 1 with one solution, 150,000 failed");
  await visit.verdict("Breaks a rule");
  await visit.press("Next");
  await visit.sees("position", "2 of 150,000");
  await visit.press("Later page");
  await visit.sees("record-list", "Line 9");
  assert((await page.locator("#record-list li").count()) < 10);

  const lines = (await visit.saved("As JSON")).trimEnd().split("\n");
  const [first, last] = [lines[0], lines.at(-1)].map((line) => JSON.parse(line));
  assert.deepEqual([lines.length, first.line, last.summary.failed], [150_001, 2, 150_000]);
  assert.deepEqual([last.source, last.rules], ["many.txt", ["Classic 9×9"]]);
});

pageTest("the CSV report names the file and the rules, and runs no formula", async (visit) => {
  const record = (title) => JSON.stringify({ title, puzzle: BROKEN, antiking: true });
  await visit.pick(
    "=book.jsonl",
    [record('+1+cmd("a,b")'), record("@x"), record("007")].join("\n"),
  );
  await visit.sees("source-summary", "3 failed");
  const rows = (await visit.saved("Save the report as CSV")).split("\r\n");
  assert.match(
    rows[1],
    /^"'=book.jsonl","Line 1","'\+1\+cmd\(""a,b""\)","Sudoku 9×9, anti-king","Breaks a rule"/,
  );
  assert.match(rows[2] + rows[3], /"'@x".*"'007"/);
});

/** A workbook with one sheet, which has a board in each row. */
function workbook(rows) {
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const relation = (type, target) =>
    `<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const files = {
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml":
      '<workbook><sheets><sheet name="Book" sheetId="1" r:id="r"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

pageTest(
  "a workbook and a PDF fetch their readers, and list titles and pages",
  async (visit, page) => {
    const fetched = [];
    page
      .context()
      .on("request", (request) => fetched.push(request.url().match(/(pdf|workbooks)-/)?.[1]));
    const readers = () => [...new Set(fetched.filter(Boolean))];
    await visit.paste(PROPER);
    await visit.verdict("One solution");
    assert.deepEqual(readers(), []);

    const rows = [
      ["title", "puzzle"],
      ["Monday", BROKEN],
      ["Tuesday", PROPER],
      ["Friday", PROPER.slice(1)],
    ];
    await visit.pick("book.xlsx", workbook(rows));
    await visit.sees("record-list", "Monday · Book!B2");
    assert.deepEqual(readers(), ["workbooks"]);
    await visit.press("Next");
    await visit.press("Type this board in");
    await visit.verdict("An empty grid");

    const grids = [SMALL, "1..1............"].map((cells, nth) => {
      const rows = cells
        .match(/..../g)
        .map((row) => `<tr>${row.replace(/./g, (it) => `<td>${it.replace(".", "")}`)}`);
      return `<p>Puzzle ${nth + 1}</p><table>${rows.join("")}</table>`;
    });
    const printer = await page.context().newPage();
    await printer.setContent(`<style>table { border-collapse: collapse; break-after: page }
    td { width: 40px; height: 40px; padding: 0; border: 1px solid; font-size: 24px; text-align: center }</style>${grids.join("")}`);
    await visit.pick("book.pdf", await printer.pdf());
    await printer.close();
    await visit.sees("record-list", "Puzzle 2 · Page 2, grid 1");
    await visit.verdict("Breaks a rule");
    assert.deepEqual(readers(), ["workbooks", "pdf"]);
    const pdf = readFileSync(new URL("../../js/src/wasm/pdf.ts", import.meta.url));
    assert(gzipSync(pdf).length <= 1_300_000);
  },
);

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

pageTest(
  "a rule that is named beside a puzzle bars its verdict until it is applied",
  async (visit) => {
    for (const text of [`Sudoku X\n${patterned(3)}`, `${patterned(3)}\nThis one is a Sudoku X.`]) {
      await visit.paste(text);
      await visit.verdict("No verdict");
      await visit.press("Apply to every board: both diagonals");
      await visit.verdict("Breaks a rule");
    }
  },
);

pageTest("hints are the page's own controls", async (visit, page) => {
  await visit.pick("mixed.txt", `${SMALL}\n${PROPER}\n`);
  await visit.sees("record-trouble", "expected 81 cells, found 16");
  assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]/);
  await visit.press("Size of the grids: mixed");
  await visit.sees("source-summary", "2 with one solution, 0 failed");

  await visit.paste(patterned(3).replace(/\d/g, (digit) => "ABCDEFGHI"[digit - 1]));
  await visit.sees("source-summary", "No board could be read");
  await page.getByText("How to read it").click();
  await page.getByLabel("First and last symbol").fill("A-I");
  await page.keyboard.press("Tab");
  await visit.verdict("Solved");
});

pageTest("a refusal has a next step that needs no terminal", async (visit, page) => {
  for (const [name, content, step] of [
    ["a.parquet", "PAR1\0\0\0\0\0\0\0\0PAR1", "Save the puzzles as text"],
    ["b.h5", "\x89HDF\r\n\0\0", "Save the puzzles as text"],
    ["c.txt", "version https://git-lfs.github.com/spec/v1\n", "Mend the file"],
    ["d.zip", zipSync({ "a.txt": strToU8(PROPER) }), "Unpack it first"],
    ["e.txt", "https://sudokupad.app/abc123", "give its long link"],
  ]) {
    await visit.pick(name, typeof content === "string" ? Buffer.from(content, "latin1") : content);
    await page.locator("#source").filter({ hasText: name }).filter({ hasText: step }).waitFor();
    assert.doesNotMatch(
      await page.locator("main").innerText(),
      /--[a-z]|command|feature|numpy|git /,
    );
  }
});

pageTest("names and keys from a file stay text", async (visit, page) => {
  const markup = "<img src=x><b>bold</b>";
  const puzzle = fPuzzle(SMALL, { title: markup, [markup]: [1] });
  await visit.pick(markup, `${puzzle}\n${puzzle}\n`);
  await visit.sees("source-name", markup);
  await visit.paste(puzzle);
  await visit.sees("notes", markup);
  assert.equal(await page.locator("img[src], b").count(), 0);
});

pageTest("a rule for every board of a file holds for that file alone", async (visit, page) => {
  const text = `${patterned(3)}\n${patterned(3)}`;
  await visit.paste(text);
  await page.getByText("How to read it").click();
  await page.getByLabel("Both diagonals").check();
  await visit.sees("source-summary", "0 with one solution, 2 failed");
  await visit.sees("findings", "diagonal");
  await visit.paste(text);
  await visit.sees("source-summary", "2 with one solution, 0 failed");
});

pageTest("what the verdict leaves out of a record is said", async (visit, page) => {
  await visit.paste(`${SMALL}\n${SMALL}\n# ${AMBIGUOUS}`);
  await visit.sees("source-summary", "Not checked: 1 board in comments");
  await page.getByLabel("Each board must").selectOption("minimal");
  await visit.sees("record-trouble", "not minimal, since any one of r1c4, r2c4");

  await visit.paste("1.......1".padEnd(36, "."));
  await visit.press("Shape of the boxes: 3 × 2");
  await visit.verdict("Several solutions");

  const fromZero = (symbol) => (Number.parseInt(symbol, 36) - 1).toString(16);
  await visit.paste(patterned(4).replace(/./g, fromZero));
  await visit.press("First and last symbol: 0-F");
  await visit.sees("notes", "The symbols 0 to F are shown as 1 to 16");
});
