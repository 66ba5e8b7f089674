/** A report of any length. Its records stay in a blob, since copying them would freeze the page. */

import type { FileRecord, FileReport } from "sudoku-check";

export interface Reading {
  summary: FileReport["summary"];
  /** The first few. The saved reports have them all. */
  errors: FileReport["errors"];
  unshownErrors: number;
  /** JSON Lines: the records, then the errors, then the summary. */
  lines: Blob;
  /** Where each record starts in `lines`, and where the last ends. */
  offsets: Float64Array;
  csv: Blob;
}

export function lengthOf(reading?: Reading): number {
  return reading ? reading.offsets.length - 1 : 0;
}

export async function recordsOf(
  reading: Reading,
  start: number,
  end: number,
): Promise<FileRecord[]> {
  const { lines, offsets } = reading;
  const text = await lines.slice(offsets[start], offsets[Math.min(end, lengthOf(reading))]).text();
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
