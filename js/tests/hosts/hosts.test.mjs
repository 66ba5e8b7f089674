// The packed package in a fresh project, under each way that people load it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const tool = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
const project = mkdtempSync(join(tmpdir(), "sudoku-check-"));
after(() => rmSync(project, { recursive: true }));

const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe" });
const node = (...words) => run(process.execPath, ...words);

write("package.json", "{}");
const tarball = run("npm", "pack", "--ignore-scripts", root).trim().split("\n").pop();
run("npm", "install", "--offline", "--no-audit", `./${tarball}`);

const IMPORTS = `
  import { check } from "sudoku-check";
  import { isValid } from "sudoku-check/classic";
  import { read } from "sudoku-check/formats";`;
const REQUIRES = IMPORTS.replace(/import (.*) from (.*);/g, "const $1 = require($2);");
const CALLS = `check(read("1..1............")[0]).violations[0].message + isValid(".".repeat(81))`;
const EXPECTED = "1 appears twice in row 1: r1c1, r1c4true";
const PRINTS = `console.log(${CALLS});`;
write("main.mjs", IMPORTS + PRINTS);

const prints = (file) => assert.equal(node(file), `${EXPECTED}\n`);

test("import and require", () => {
  write("main.cjs", REQUIRES + PRINTS);
  ["main.mjs", "main.cjs"].forEach(prints);
});

test("Jest, in Node and in jsdom", () => {
  const buffer = `expect(read(Buffer.from(".".repeat(81))).length).toBe(1)`;
  write(
    "a.test.js",
    `${REQUIRES} test("it", () => { expect(${CALLS}).toBe("${EXPECTED}"); ${buffer} });`,
  );
  for (const environment of ["node", "jsdom"]) {
    node(tool("jest/bin/jest.js"), "--no-cache", "--env", tool(`jest-environment-${environment}`));
  }
});

const bundle = (options) => build({ absWorkingDir: project, bundle: true, ...options });

test("esbuild's CommonJS output", async () => {
  await bundle({ entryPoints: ["main.mjs"], format: "cjs", platform: "node", outfile: "out.cjs" });
  prints("out.cjs");
});

test("Vite 6's default target", () => {
  write("index.html", '<script type="module" src="./main.mjs"></script>');
  write("vite.config.mjs", "export default { build: { modulePreload: false } };");
  node(tool("vite/bin/vite.js"), "build");
  prints(join("dist/assets", readdirSync(join(project, "dist/assets"))[0]));
});

test("workerd", async () => {
  const body = `const got = ${CALLS}; if (got !== "${EXPECTED}") throw new Error(got);`;
  write("worker.mjs", `${IMPORTS} export default { test() { ${body} } };`);
  await bundle({
    entryPoints: ["worker.mjs"],
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
    outdir: "worker",
  });
  const files = readdirSync(join(project, "worker")).filter((name) => name.endsWith(".wasm"));
  const modules = files.map((name) => `(name = "${name}", wasm = embed "worker/${name}")`);
  write(
    "worker.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      compatibilityDate = "2025-01-01",
      modules = [(name = "worker.js", esModule = embed "worker/worker.js"), ${modules}]))]);`,
  );
  assert.equal(files.length, 3);
  run(tool(".bin/workerd"), "test", "worker.capnp");
});

test("TypeScript, with each way to resolve a module", () => {
  const typed = `${IMPORTS}
    import type { Report } from "sudoku-check";
    const report: Report = check(".".repeat(16), { rules: { cages: [{ sum: 3, cells: [[0, 0], [0, 1]] }] } });
    // @ts-expect-error
    const wrong: string = isValid(report.board);
    ${PRINTS}`;
  for (const [name, module, resolution] of [
    ["old.ts", "commonjs", "node10"],
    ["required.cts", "node16", "node16"],
    ["imported.mts", "nodenext", "nodenext"],
  ]) {
    write(name, typed);
    const options = ["--module", module, "--moduleResolution", resolution, "--target", "es2020"];
    node(tool("typescript/bin/tsc"), "--strict", ...options, name);
    prints(name.replace(/ts$/, "js"));
  }
});
