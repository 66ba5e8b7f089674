/** The text around a fault of a source, cut out for editing. */

import type { Place } from "sudoku-check";

export interface Draft {
  /** All of the source, and the part of it that `text` replaces. */
  readonly all: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Where in `text` the fault starts and ends. */
  readonly fault?: readonly [number, number];
}

/** The whole text with these drafts in it. Of two that overlap, the first counts. */
export function mended(first: Draft, ...others: Draft[]): Blob {
  const kept = [first];
  for (const draft of others) {
    const isApart = (it: Draft) => draft.end < it.start || it.end < draft.start;
    if (kept.every(isApart)) kept.push(draft);
  }
  kept.sort((one, other) => one.start - other.start);
  const parts = kept.flatMap(({ start, text }, nth) => [
    first.all.slice(kept[nth - 1]?.end, start),
    text,
  ]);
  return new Blob([...parts, first.all.slice(kept.at(-1)?.end)]);
}

/** A larger file takes too long to decode here, and is better mended in an editor. */
const LARGEST_FILE = 64 << 20;
/** The most characters that a field holds and stays quick. */
const LONGEST_DRAFT = 20_000;
/** A line so long is a whole record. A shorter one is a row of a grid, and needs the others. */
const WHOLE_LINE = 60;
/** The most lines on either side of a fault that belong to its grid: 16 rows and their rules. */
const GRID_LINES = 21;

/** Undefined if `data` is no text, or has nothing at `place` to edit. */
export async function draftOf(
  data: Blob,
  place: Place,
  isWhole: boolean,
): Promise<Draft | undefined> {
  const all = await textOf(data);
  const fits = all !== undefined && all.length <= LONGEST_DRAFT;
  if (all === undefined || place.line === null) {
    return fits && isWhole ? { all, start: 0, end: all.length, text: all } : undefined;
  }
  const lines = all.split("\n");
  const nth = Math.min(place.line, lines.length) - 1;
  const line = lines[nth] ?? "";
  const reach = (step: number) => {
    let count = 0;
    while (count < GRID_LINES && isGridLine(line) && isGridLine(lines[nth + step * (count + 1)]))
      count++;
    return count;
  };
  const startOf = (end: number) => lines.slice(0, end).reduce((sum, it) => sum + it.length + 1, 0);
  const symbols = Array.from(line.slice(0, 2 * (place.column ?? 1)));
  const skipped = symbols.slice(0, (place.column ?? 1) - 1).join("").length;
  // A fault at the start of a record is about all of it.
  const at = startOf(nth) + Math.min(skipped, Math.max(line.length - 1, 0));
  const length = skipped === 0 ? line.length : 1;
  const [start, end] =
    fits && isWhole
      ? [0, all.length]
      : [
          Math.max(startOf(nth - reach(-1)), at - LONGEST_DRAFT / 2),
          Math.min(startOf(nth + reach(1) + 1) - 1, at + LONGEST_DRAFT / 2),
        ];
  return {
    all,
    start,
    end,
    text: all.slice(start, end),
    fault: [at - start, Math.min(at + length, end) - start],
  };
}

function isGridLine(line = ""): boolean {
  return line.trim() !== "" && line.length < WHOLE_LINE;
}

/** With the line ends that a field has. */
export async function textOf(data: Blob): Promise<string | undefined> {
  if (data.size > LARGEST_FILE) return undefined;
  const text = await data.text();
  const isBinary = text.startsWith("%PDF-") || text.includes("\0") || text.includes("\ufffd");
  return isBinary ? undefined : text.replace(/\r\n?/g, "\n");
}
