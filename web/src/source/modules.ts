/** The readers that a file needs. Each is fetched only when such a file arrives. */

import { Module } from "../../../js/src/module.ts";

const PDF = "%PDF-";
/** A zip archive, and an old workbook. */
const WORKBOOKS = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];

const CODE = {
  formats: () => import("../../../js/src/wasm/formats.ts"),
  workbooks: () => import("../../../js/src/wasm/workbooks.ts"),
  pdf: () => import("../../../js/src/wasm/pdf.ts"),
};

const loaded = new Map<string, Module>();

async function load(name: keyof typeof CODE): Promise<Module> {
  const wasm = loaded.get(name) ?? new Module((await CODE[name]()).default);
  loaded.set(name, wasm);
  return wasm;
}

/** The module that reads `bytes`, and those as it takes them. */
export async function readerOf(bytes: Uint8Array): Promise<[Module, Uint8Array]> {
  const start = String.fromCharCode(...bytes.subarray(0, PDF.length));
  if (WORKBOOKS.some((it) => start.startsWith(it))) return [await load("workbooks"), bytes];
  const [formats, pdf] = await Promise.all([load("formats"), start === PDF && load("pdf")]);
  return [formats, pdf ? pdf.call<Uint8Array>("", bytes) : bytes];
}
