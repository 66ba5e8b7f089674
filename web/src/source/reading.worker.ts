import { checkAll, type FileOptions, type FileRecord, type FileReport } from "sudoku-check/formats";
import type { Wishes } from "../sheet/sheet.ts";
import { serve } from "../work/serve.ts";

/** Up to so many boards, a source with no failure lists those that pass instead. */
const LISTED_PASSES = 1000;
/** A file may have an error for each board. The saved report has them all. */
const SHOWN_ERRORS = 3;

export interface ReadingRequest {
  data: Blob;
  options: FileOptions;
  wishes: Wishes;
}

export interface ReadingProgress {
  done: number;
  /** Unknown until the boards have been counted. */
  total?: number;
}

/** A report of any length. Its records stay in a blob, since copying them would freeze the page. */
export interface Reading {
  summary: FileReport["summary"];
  errors: FileReport["errors"];
  unshownErrors: number;
  /** JSON Lines: the records, then the errors, then the summary. */
  lines: Blob;
  /** Where each record starts in `lines`, and where the last ends. */
  offsets: Float64Array;
}

export type ReadingResult = { lone: FileRecord } | Reading;

serve<ReadingRequest, ReadingResult, ReadingProgress>(async (request, tell) => {
  const bytes = new Uint8Array(await request.data.arrayBuffer());
  const options = withWishes(request, bytes);
  // A first pass without search counts the boards. A lone one is searched on the grid instead.
  const survey: FileOptions = { ...options, require: "valid", ignoreUnchecked: true };
  const { summary } = checkAll(bytes, { ...survey, onProgress: (done) => tell({ done }) });
  const total = summary.boards;
  if (total === 1 && summary.complete && summary.malformed + summary.passed_over === 0) {
    const report = checkAll(bytes, { ...survey, all: true });
    const [lone] = report.records;
    // A hint needs the panel, which has its remedies.
    if (lone) return lone.status === "invalid" && lone.settings?.length ? pack(report) : { lone };
  }
  tell({ done: 0, total });
  const all = total <= LISTED_PASSES;
  return pack(checkAll(bytes, { ...options, all, onProgress: (done) => tell({ done, total }) }));
});

/** Boxes that were set by hand give way to any option, and to a source of another size. */
function withWishes({ options, wishes }: ReadingRequest, bytes: Uint8Array): FileOptions {
  const varied = { ...options, variant: [options.variant ?? [], wishes.variants].flat() };
  if (!wishes.boxes) return varied;
  const boxed = { box: wishes.boxes.box, size: wishes.boxes.size, ...varied };
  const { boards, malformed } = checkAll(bytes, { ...boxed, require: "valid" }).summary;
  return boards > malformed ? boxed : varied;
}

function pack({ records, errors, summary }: FileReport): Reading {
  const failures = records.filter((record) => !record.passed);
  const encoder = new TextEncoder();
  const line = (value: unknown) => `${JSON.stringify(value)}\n`;
  const listed = (failures.length > 0 ? failures : records).map(line);
  const offsets = new Float64Array(listed.length + 1);
  let end = 0;
  listed.forEach((text, index) => {
    end += encoder.encode(text).length;
    offsets[index + 1] = end;
  });
  const ending = [...errors.map((error) => line({ error })), line({ summary })];
  return {
    summary,
    errors: errors.slice(0, SHOWN_ERRORS),
    unshownErrors: Math.max(errors.length - SHOWN_ERRORS, 0),
    lines: new Blob([listed.join(""), ending.join("")], { type: "application/jsonl" }),
    offsets,
  };
}
