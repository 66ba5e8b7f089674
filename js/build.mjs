// Builds the package into js/dist: each entry as an ES module, as CommonJS and for workerd, with its
// types. With --page, it builds the two modules that only the page has.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("..", import.meta.url));
const builds = join(root, "target");
const dist = join(root, "js/dist");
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
    `building needs Rust 1.92 or later with the target ${TARGET}, and that was not found.\n` +
      `Install Rust from https://rustup.rs, run \`rustup target add ${TARGET}\`, and try again.`,
  );
}

/**
 * Builds the module of this `name`, and writes it as TypeScript. Text loads alike in Node, in a
 * bundle and on a bare page.
 * @returns {Buffer} Its code.
 */
function compile(/** @type {string} */ name) {
  const [profile, features, flags] =
    name === "classic" ? ["wasm-small", "", "--cfg classic_only"] : ["wasm", name, ""];
  const cargo = ["cargo", "build", "--locked", "--package", "sudoku-check-wasm"];
  const options = ["--profile", profile, "--target", TARGET, "--target-dir", builds];
  const env = { ...toolchain(), RUSTFLAGS: `-C target-feature=+simd128 ${flags}` };
  if (!run([...cargo, ...options, `--features=${features}`], env)) fail("cargo failed");
  const code = readFileSync(join(builds, TARGET, profile, "sudoku-check-wasm.wasm"));
  const text = deflateRawSync(code, { level: 9 }).toString("base64");
  mkdirSync(join(root, "js/src/wasm"), { recursive: true });
  writeFileSync(
    join(root, `js/src/wasm/${name}.ts`),
    `import { unpack } from "../unpack.js";\nexport default () => unpack("${text}");\n`,
  );
  return code;
}

/** workerd compiles no WebAssembly from bytes, so there each module is a file. */
const asFiles = {
  name: "as-files",
  setup(/** @type {import("esbuild").PluginBuild} */ { onLoad, onResolve }) {
    onResolve({ filter: /\.wasm$/ }, () => ({ external: true }));
    onLoad({ filter: /src[\\/]wasm[\\/]\w+\.ts$/ }, ({ path }) => ({
      contents: `import code from "./${basename(path, ".ts")}.wasm"; export default () => code;`,
    }));
  },
};

async function buildPackage() {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const name of ["classic", "boards", "formats"]) {
    writeFileSync(join(dist, `${name}.wasm`), compile(name));
  }
  const entryPoints = ["classic", "index", "formats"].map((it) => join(root, `js/src/${it}.ts`));
  const banner = { js: "/*! With parts of fflate, (c) Arjun Barrett, under the MIT licence. */" };
  const common = {
    entryPoints,
    banner,
    outdir: dist,
    bundle: true,
    minify: true,
    target: "es2022",
  };
  await build({ ...common, format: "esm" });
  await build({ ...common, format: "cjs", outExtension: { ".js": ".cjs" } });
  await build({ ...common, format: "esm", entryNames: "[name].workerd", plugins: [asFiles] });

  const tsc = join(root, "node_modules/typescript/bin/tsc");
  if (!run([process.execPath, tsc, "--project", "js"])) fail("TypeScript failed");
  // TypeScript takes types for the kind of module that the nearest package.json names.
  cpSync(join(dist, "types"), join(dist, "commonjs-types"), { recursive: true });
  writeFileSync(join(dist, "commonjs-types/package.json"), '{ "type": "commonjs" }\n');
  cpSync(join(root, "node_modules/fflate/LICENSE"), join(dist, "LICENSE-fflate"));
}

if (process.argv.includes("--page")) ["workbooks", "pdf"].forEach(compile);
else await buildPackage();
