/** The built page in a real browser, and the few things that a person does with it. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

/** Long enough for a busy CI machine. No test waits for it unless it fails. */
const PATIENCE_MS = 20_000;
const BROWSER_NAMES = {
  CHROMIUM: ["chromium", "chromium-browser", "google-chrome"],
  FIREFOX: ["firefox", "firefox-esr"],
};

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

let server;
let browser;
/** One for each device, so that the tests share a cache. The page stores nothing in it. */
const contexts = new Map();

export function findBrowser(variable) {
  const [directories, names] = [process.env.PATH.split(delimiter), BROWSER_NAMES[variable]];
  const paths = names.flatMap((name) => directories.map((it) => join(it, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `these tests need ${names[0]}: put it on PATH, or name it in ${variable}`);
  return path;
}

before(async () => {
  const root = fileURLToPath(new URL("..", import.meta.url));
  server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  browser = await chromium.launch({
    executablePath: findBrowser("CHROMIUM"),
    args: ["--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  await server?.close();
});

class Visit {
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /** Waits for exactly this verdict. */
  verdict(title) {
    return this.page.locator("#verdict").getByText(title, { exact: true }).waitFor();
  }

  /** Waits for `text` within the element with this `id`. */
  sees(id, text) {
    return this.page.locator(`#${id}`).filter({ hasText: text }).waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Rows and columns count from 1, as the page says them. */
  cell(row, column) {
    return this.page.getByRole("gridcell", { name: new RegExp(`^Row ${row}, column ${column},`) });
  }

  async type(row, column, key) {
    await this.cell(row, column).click();
    await this.page.keyboard.press(key);
  }

  /** The cells with this mark, such as `["r1c2"]`. */
  async marked(mark) {
    const cells = this.page.locator(`#grid [data-finding=${mark}]`);
    const labels = await cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel));
    return labels.map((label) => label.replace(/^Row (\d+), column (\d+).*/, "r$1c$2"));
  }

  /** All that the grid shows, on one line. */
  async grid() {
    const texts = await this.page.getByRole("gridcell").allTextContents();
    return texts.map((text) => text || ".").join("");
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  pick(name, content, mimeType = "application/octet-stream") {
    const file = { name, mimeType, buffer: Buffer.from(content) };
    return this.page.locator("#file").setInputFiles(file);
  }

  /** Waits for the grid to show exactly this. */
  shows(cells) {
    const text = cells.replaceAll(".", "");
    return this.page.waitForFunction(
      (it) => document.querySelector("#grid").textContent === it,
      text,
    );
  }

  /** All that tells one puzzle from another, once its verdict is in. */
  async state() {
    await this.page.locator("#verdict:not(:has-text('…'))").waitFor();
    await this.page.locator("#searching[hidden]").waitFor({ state: "attached" });
    return this.page.evaluate(() => [
      ...["verdict", "caption", "notes", "legend"].map(
        (id) => document.getElementById(id).textContent,
      ),
      ...Array.from(document.querySelectorAll("[role=gridcell]"), (cell) => cell.ariaLabel),
    ]);
  }

  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  async copied(button) {
    await this.press(button);
    await this.sees("toast", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

async function contextFor(device) {
  if (!contexts.has(device)) {
    const permissions = ["clipboard-read", "clipboard-write"];
    contexts.set(device, await browser.newContext({ ...device, permissions }));
  }
  return contexts.get(device);
}

export function servedOrigin() {
  return `http://127.0.0.1:${server.httpServer.address().port}`;
}

/** A test on a fresh page. It also fails on any error there, or any request to another origin. */
export function pageTest(name, body, device = DESKTOP) {
  test(name, async () => {
    const origin = servedOrigin();
    const page = await (await contextFor(device)).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin && !request.url().startsWith("data:"))
        faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    try {
      const visit = new Visit(page, `${origin}/`);
      await page.goto(visit.address);
      await visit.verdict("No solution");
      await body(visit, page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
