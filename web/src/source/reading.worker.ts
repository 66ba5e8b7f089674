import type { BoardRecord, FileOptions } from "sudoku-check";
import { scan } from "../../../js/src/scan.ts";
import type { Source } from "../desk/desk.ts";
import { fromLink, LINK } from "../puzzle/link.ts";
import { serve } from "../work/serve.ts";
import { textOf } from "./draft.ts";
import { readerOf } from "./modules.ts";
import type { Reading } from "./reading.ts";
import { ReportWriter } from "./report.ts";
import { isAboutSigns } from "./wording.ts";

/** Up to so many boards, a source with no failure lists those that pass instead. */
const LISTED_PASSES = 1000;
/** A larger file is no message with a link in it. */
const LARGEST_MESSAGE = 4 << 20;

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

  if (total === 1 && summary.complete && summary.malformed + summary.passed_over === 0) {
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

  const report = scan(wasm, "checkAll", bytes, {
    ...options,
    all: total <= LISTED_PASSES,
    onRecord: (record) => (record.passed ? passes : failures).add(record),
    onProgress: (done) => tell({ done, total }),
  });
  return (failures.isEmpty ? passes : failures).finish(report, options);
});

/** `data`, with this page's own links as JSON Lines. Any text around them stays if it has boards. */
async function withLinksOpened(data: Blob): Promise<Uint8Array> {
  const text = data.size <= LARGEST_MESSAGE ? await textOf(data) : undefined;
  const links = text?.match(LINK);
  if (!text || !links) return new Uint8Array(await data.arrayBuffer());
  const encoder = new TextEncoder();
  const rest = text.replace(LINK, "");
  const [wasm, bytes] = await readerOf(encoder.encode(rest));
  const hasBoards = scan(wasm, "count", bytes).summary.boards > 0;
  const opened = [...new Set(links)].map((link) => JSON.stringify(fromLink(link)));
  return encoder.encode([...opened, hasBoards ? rest : ""].join("\n"));
}
