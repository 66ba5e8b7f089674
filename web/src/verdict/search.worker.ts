import { type Cell, check, mistakes, type Report, type SavedBoard } from "sudoku-check";
import { serve } from "../work/serve.ts";

export interface SearchRequest {
  clues: Uint8Array;
  rules: SavedBoard;
  budget?: number;
  /** The clues with answers, if the question is which of those are wrong. */
  played?: Uint8Array;
}

export type SearchResult = { searched: Report } | { wrong: Cell[] };

serve<SearchRequest, SearchResult, Report>(({ clues, played, ...options }, tell) => {
  if (played) return { wrong: mistakes(clues, played, options) };
  const report = check(clues, { ...options, require: "unique" });
  if (report.search !== "none") return { searched: report };
  // Finding the suspects can take far longer, so the verdict goes ahead.
  tell(report);
  return { searched: check(clues, { ...options, require: "unique", explain: true }) };
});
