/** Takes a module that has readers through a file. */

import { optionsOf } from "./given.js";
import type { Module } from "./module.js";
import type { FileOptions, FileRecord, FileReport } from "./types.js";

type Event =
  | { progress: number }
  | { record: FileRecord }
  | { error: FileReport["errors"][number] }
  | { summary: FileReport["summary"] };

export function request(call: string, options?: FileOptions): object {
  const { require, explain, budget, onProgress: _, onRecord: __, ...reading } = optionsOf(options);
  return { call, require, explain, budget, reading };
}

/** `"count"` is `"checkAll"` with no records. */
export function scan(
  wasm: Module,
  call: "checkAll" | "read" | "count",
  bytes: Uint8Array,
  options?: FileOptions,
): FileReport {
  const records: FileRecord[] = [];
  const errors: FileReport["errors"] = [];
  const onRecord = options?.onRecord ?? ((record: FileRecord) => records.push(record));
  let count = 0;
  const hear = (event: Event): void => {
    if ("record" in event) onRecord(event.record);
    if ("error" in event) errors.push(event.error);
    if ("progress" in event) {
      count += event.progress;
      options?.onProgress?.(count);
    }
  };
  const last = wasm.call<Event>(request(call, options), bytes, hear);
  return { records, errors, ...(last as Pick<FileReport, "summary">) };
}
