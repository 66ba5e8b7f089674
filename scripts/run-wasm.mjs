// Runs a wasm32-unknown-unknown test binary. It cannot print, and a failed test traps.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`wasm tests ended with status ${process.exitCode}`);
