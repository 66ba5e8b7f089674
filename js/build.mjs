// Builds the package into js/dist: two WebAssembly modules as text, and the TypeScript around them.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("..", import.meta.url));
const builds = join(root, "target");
/** Where a Rust from conda-forge goes, if the machine's own cannot get the target. */
const ownRust = join(builds, "wasm-toolchain");

/** @returns {never} */
function fail(/** @type {string} */ cause) {
  console.error(`sudoku-check: ${cause}`);
  process.exit(1);
}

/** @returns {boolean} Whether it succeeded. */
function run(/** @type {string[]} */ [program, ...words], env = process.env) {
  return spawnSync(program, words, { cwd: root, env, stdio: ["ignore", 2, 2] }).status === 0;
}

/** @returns {boolean} */
function hasTarget(/** @type {NodeJS.ProcessEnv} */ env) {
  const words = ["--print", "target-libdir", "--target", TARGET];
  return existsSync(spawnSync("rustc", words, { env, encoding: "utf8" }).stdout?.trim() ?? "");
}

/** @returns {NodeJS.ProcessEnv} One in which cargo can build for the target. */
function toolchain() {
  const { env } = process;
  const own = { ...env, PATH: join(ownRust, "bin") + delimiter + env.PATH };
  const conda = ["--yes", "--quiet", "--prefix", ownRust, "--channel", "conda-forge"];
  if (hasTarget(env)) return env;
  if (hasTarget(own)) return own;
  if (run(["rustup", "target", "add", TARGET]) && hasTarget(env)) return env;
  if (run(["micromamba", "create", ...conda, "rust", `rust-std-${TARGET}`])) return own;
  return fail(
    `building needs Rust 1.89 or later with the target ${TARGET}, and that was not found.\n` +
      `Install Rust from https://rustup.rs, run \`rustup target add ${TARGET}\`, and try again.`,
  );
}

const env = { ...toolchain(), RUSTFLAGS: "-C target-feature=+simd128" };
mkdirSync(join(root, "js/src/wasm"), { recursive: true });
for (const [name, features] of [
  ["boards", ""],
  ["formats", "formats"],
]) {
  // Each has a folder of its own, so that neither undoes the other's build.
  const folder = join(builds, `wasm-${name}`);
  const cargo = ["cargo", "build", "--locked", "--package", "sudoku-check-wasm"];
  const options = ["--profile", "wasm", "--target", TARGET, "--target-dir", folder];
  if (!run([...cargo, ...options, `--features=${features}`], env)) fail("cargo failed");
  const code = readFileSync(join(folder, TARGET, "wasm/sudoku_check_wasm.wasm"));
  const text = gzipSync(code, { level: 9 }).toString("base64");
  writeFileSync(join(root, `js/src/wasm/${name}.ts`), `export default "${text}" as string;\n`);
}

const tsc = join(root, "node_modules/typescript/bin/tsc");
if (!existsSync(tsc)) fail("TypeScript was not found; run `npm install`");
if (!run([process.execPath, tsc, "--project", "js"])) fail("TypeScript failed");
