/** A file's report in the page's words, which never name the command's flags. */

import type { BoardRecord, FileRecord, FileReport, Place, Require, Trouble } from "sudoku-check";
import { nameOf } from "../sheet/notation.ts";
import { PROSE_KEY } from "../sheet/sheet.ts";
import type { Tone } from "../verdict/headline.ts";
import { count, numeral, sentence } from "../words.ts";

const PASSES: Record<Require, string> = {
  valid: "with no rule broken (which does not mean solvable)",
  solved: "solved",
  solvable: "with a solution",
  unique: "with one solution",
  minimal: "minimal",
};

export function summarise(
  summary: FileReport["summary"],
  require: Require,
): { tone: Tone; text: string } {
  const { complete, boards, passed, failed, malformed, passed_over, unchecked } = summary;
  if (boards === malformed) return { tone: "bad", text: "No board could be read." };
  const counts = [`${numeral(passed)} ${PASSES[require]}`, `${numeral(failed - malformed)} failed`];
  if (malformed > 0) counts.push(`${numeral(malformed)} unreadable`);
  const text = [
    !complete && "No full verdict.",
    `${count(boards, "board")}${complete ? "" : " so far"}: ${counts.join(", ")}.`,
    passed_over > 0 && `Not checked: ${count(passed_over, "board")} in comments or other columns.`,
    unchecked > 0 && `${numeral(unchecked)} may have rules that were not checked.`,
  ];
  const success = require === "valid" ? "open" : "good";
  const tone = failed > 0 ? "bad" : complete && passed === boards ? success : "doubtful";
  return { tone, text: text.filter(Boolean).join(" ") };
}

export function placeOf({ line, index }: FileRecord): string {
  return line === null ? `Board ${numeral(index)}` : `Line ${numeral(line)}`;
}

export function outcomeOf(record: FileRecord): string {
  if (record.status === "malformed") return "Unreadable";
  if (record.passed) return "Passes";
  if (record.status === "invalid") return "Breaks a rule";
  if (record.search === "none") return "No solution";
  if (record.entries?.status === "invalid") return "An answer breaks a rule";
  if (record.solution && record.solution.status !== "solved") return "Wrong stored solution";
  if (record.search === "multiple") return "Several solutions";
  if (record.search === "undecided") return "Undecided";
  if (record.redundant?.length) return "Has spare clues";
  if (record.unchecked?.some((key) => key !== PROSE_KEY)) return "Unchecked rules";
  return record.search ? "Does not pass" : "Not solved";
}

/** Why a board failed, or what may mend that, where the verdict on the grid does not say. */
export function remarkOn(record: BoardRecord, require: Require): Trouble | undefined {
  const { passed, status, redundant, hint, settings = [] } = record;
  const remark = (cause: string) => ({ cause, settings });
  if (passed) return undefined;
  if (redundant?.length) {
    return remark(`it is not minimal, since any one of ${redundant.map(nameOf).join(", ")} can go`);
  }
  if (require === "solved" && status === "incomplete") return remark("it has blanks");
  const isMisread = hint !== undefined && status === "invalid" && settings.length > 0;
  return isMisread ? remark("it may be meant under other rules") : undefined;
}

export function explain({ cause, line }: Trouble & Place): string {
  if (cause.includes("needs the feature")) {
    return "This page lacks that format. The sudoku-check command reads Parquet, workbooks, zip and zstd.";
  }
  return sentence(line === null ? cause : `line ${numeral(line)}: ${cause}`);
}
