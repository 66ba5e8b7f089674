// Playwright drives only its own build of Firefox, and Puppeteer drives the system's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { PROPER } from "./boards.mjs";
import { findBrowser, servedOrigin } from "./page.mjs";

test("Firefox reads a text, searches, and takes an edit and its undo", async (context) => {
  const browser = await launch({ browser: "firefox", executablePath: findBrowser("FIREFOX") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const verdict = (title) =>
    page.waitForFunction(
      (it) => document.querySelector("#verdict-title").textContent === it,
      {},
      title,
    );
  await page.setViewport({ width: 390, height: 664 });
  await page.goto(servedOrigin());
  await verdict("No solution");
  await page.type("#text", `${PROPER}\n`);
  await verdict("One solution");
  await page.click("[role=gridcell]:nth-child(2)");
  await page.keyboard.press("8");
  await verdict("Breaks a rule");
  await page.click("#undo");
  await verdict("One solution");
  assert((await page.$eval("#pad", (pad) => pad.getBoundingClientRect().bottom)) <= 664);
});
