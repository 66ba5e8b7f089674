import type { BoardRecord, FileOptions, FileRecord } from "sudoku-check";
import { scan } from "../../../js/src/scan.ts";
import type { Source } from "../desk/desk.ts";
import { fromLink, LINK } from "../puzzle/link.ts";
import { serve } from "../work/serve.ts";
import { textOf } from "./draft.ts";
import { readerOf } from "./modules.ts";
import type { Reading } from "./reading.ts";
import { ReportWriter } from "./report.ts";
import { hasWrongAnswer, isAboutSigns } from "./wording.ts";

/** Up to so many boards, a source with no failure lists those that pass instead. */
const LISTED_PASSES = 1000;
/** A larger file is no message with a link in it. */
const LARGEST_MESSAGE = 4 << 20;

/** Each link gets so many of the other lines, which is all of a message. */
const MOST_NOTES = 200;

export interface ReadingProgress {
  done: number;
  /** Unknown until the boards have been counted. */
  total?: number;
}

export type ReadingResult = { lone: BoardRecord } | Reading;

serve<Source, ReadingResult, ReadingProgress>(async ({ name, data, options }, tell) => {
  const [wasm, bytes] = await readerOf(await withLinksOpened(data));
  // A first pass without search counts the boards. A lone one is searched on the grid instead.
  const survey: FileOptions = { ...options, require: "valid" };
  const counting = {
    ...survey,
    ignoreUnchecked: true,
    onProgress: (done: number) => tell({ done }),
  };
  const { summary } = scan(wasm, "count", bytes, counting);
  const total = summary.boards;

  const isLone = total === 1 && summary.complete && summary.malformed + summary.passed_over === 0;
  // The grid's verdict tells nothing of spare clues, and takes a puzzle with blanks for good.
  if (isLone && options.require !== "minimal" && options.require !== "solved") {
    const report = scan(wasm, "checkAll", bytes, { ...survey, all: true });
    const [lone] = report.records;
    if (lone && lone.status !== "malformed") {
      const isHinted = lone.settings?.some((it) => it.name !== "ignoreUnchecked");
      // The grid shows a puzzle's own signs of other rules, but not those that stand apart.
      if (!isHinted && (report.summary.complete || isAboutSigns(lone))) return { lone };
      // The panel has the remedies.
      const writer = new ReportWriter(name);
      writer.add(lone);
      return writer.finish(report, survey);
    }
  }
  tell({ done: 0, total });
  const [failures, passes] = [new ReportWriter(name), new ReportWriter(name)];

  let misplayed = 0;
  const onRecord = (record: FileRecord) => {
    const isMisplayed = record.passed && hasWrongAnswer(record);
    misplayed += Number(isMisplayed);
    if (isMisplayed) failures.add({ ...record, passed: false });
    else (record.passed ? passes : failures).add(record);
  };
  const report = scan(wasm, "checkAll", bytes, {
    ...options,
    all: total <= LISTED_PASSES,
    onRecord,
    onProgress: (done) => tell({ done, total }),
  });
  report.summary.passed -= misplayed;
  report.summary.failed += misplayed;
  return (failures.isEmpty ? passes : failures).finish(report, options);
});

/** `data`, with each line that has one of this page's own links as JSON. */
async function withLinksOpened(data: Blob): Promise<Uint8Array> {
  const text = data.size <= LARGEST_MESSAGE ? await textOf(data) : undefined;
  if (!text?.match(LINK)) return new Uint8Array(await data.arrayBuffer());
  const encoder = new TextEncoder();
  const lines = text.split("\n");
  const others = lines.filter((line) => !line.match(LINK));
  const [wasm, bytes] = await readerOf(encoder.encode(others.join("\n")));
  const areRecords = scan(wasm, "count", bytes).summary.boards > 0;
  const opened = lines.map((line) => {
    const links = [...new Set(line.match(LINK))];
    if (links.length === 0) return areRecords ? line : "";
    // The words around a link go with it, since they may name a rule or hold a solution.
    const notes = [line.replace(LINK, " "), ...(areRecords ? [] : others.slice(0, MOST_NOTES))];
    return links.map((link) => JSON.stringify({ ...recordOf(link), notes })).join(" ");
  });
  return encoder.encode(opened.join("\n"));
}

function recordOf(link: string): object {
  try {
    const saved = fromLink(link);
    // The form of f-puzzles has no room for other keys.
    return saved.grid ? { puzzle: saved } : saved;
  } catch {
    // The readers know this as a link that is cut short, and report it in its place.
    return { puzzle: "fpuzzlesN4Ig" };
  }
}
