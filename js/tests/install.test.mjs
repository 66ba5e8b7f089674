import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

test("the packed package works in a fresh project, with its types", (context) => {
  const project = mkdtempSync(join(tmpdir(), "sudoku-check-"));
  context.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe" });
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const tarball = run("npm", "pack", "--ignore-scripts", root).trim().split("\n").pop();
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  writeFileSync(
    join(project, "main.ts"),
    `import { check, type Report } from "sudoku-check";
    import { read } from "sudoku-check/formats";
    const report: Report = check(read("1..1............")[0]);
    console.log(report.violations[0].message);`,
  );
  run(
    process.execPath,
    join(root, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "main.ts",
  );
  assert.equal(run(process.execPath, "main.js"), "1 appears twice in row 1: r1c1, r1c4\n");
});
