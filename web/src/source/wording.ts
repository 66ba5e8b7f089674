/** A file's report in the page's words, which never name the command's flags. */

import type {
  BoardRecord,
  FileRecord,
  FileReport,
  Place,
  Require,
  SavedBoard,
  Trouble,
} from "sudoku-check";
import { rulesInUse } from "../drawing/rules.ts";
import { nameOf } from "../puzzle/notation.ts";
import type { Tone } from "../verdict/headline.ts";
import { all, count, nameOfKey, numeral, sentence } from "../words.ts";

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
  const { complete, boards, passed, failed, malformed, paired, passed_over, unchecked } = summary;
  if (boards === malformed) return { tone: "bad", text: "No board could be read." };
  const counts = [`${numeral(passed)} ${PASSES[require]}`, `${numeral(failed - malformed)} failed`];
  if (malformed > 0) counts.push(`${numeral(malformed)} unreadable`);
  const text = [
    !complete && "No full verdict.",
    `${count(boards, "board")}${complete ? "" : " so far"}: ${counts.join(", ")}.`,
    paired > 0 && `${count(paired, "solution")} checked against their puzzles.`,
    passed_over > 0 && `Not checked: ${count(passed_over, "board")} in comments or other columns.`,
    unchecked > 0 && `${numeral(unchecked)} may have rules that were not checked.`,
  ];
  const success = require === "valid" ? "open" : "good";
  const tone = failed > 0 ? "bad" : complete && passed === boards ? success : "doubtful";
  return { tone, text: text.filter(Boolean).join(" ") };
}

export function placeOf({ line, place = "" }: Place): string {
  return line === null ? place.replace(/^page/, "Page") : `Line ${numeral(line)}`;
}

/** Such as "9×9, Killer cages, Anti-knight". */
export function rulesOf(saved: SavedBoard): string {
  const { size = 0, box, regions } = saved;
  const boxes = regions ? "jigsaw regions" : box === "none" ? "no boxes" : box && `${box} boxes`;
  const names = [boxes, ...rulesInUse(saved, size).map(({ name }) => name.toLowerCase())];
  const own = names.filter(Boolean).join(", ");
  return own ? `Sudoku ${size}×${size}, ${own}` : `Classic ${size}×${size}`;
}

export function outcomeOf(record: FileRecord): string {
  if (record.status === "malformed") return "Unreadable";
  if (record.passed) return "Passes";
  if (record.solves) return "Wrong solution";
  if (record.status === "invalid") return "Breaks a rule";
  if (record.search === "none") return "No solution";
  if (record.entries?.status === "invalid") return "An answer breaks a rule";
  if (hasWrongAnswer(record)) return "A wrong answer";
  if (record.solution && record.solution.status !== "solved") return "Wrong stored solution";
  if (isAboutSigns(record)) return "Unchecked rules";
  if (record.search === "multiple") return "Several solutions";
  if (record.search === "undecided") return "Undecided";
  if (record.redundant?.length) return "Has spare clues";

  return record.search ? "Does not pass" : "Not solved";
}

/** The first faults of a record, for a report. */
export function detailOf(record: FileRecord): string {
  if (record.status === "malformed") return sentence(record.cause);
  const { solution, entries, fits_name, redundant, unchecked } = record;
  const first = (where: string, part?: Pick<BoardRecord, "violations">) =>
    part?.violations[0] && where + part.violations[0].message;
  const clauses = [
    fits_name && `it is the solution of ${fits_name}`,
    first("", record) ?? first("in the answers, ", entries),
    first("in the stored solution, ", solution),
    record.search === "none" && record.reason,
    redundant?.length && `any one of these clues can go: ${redundant.map(nameOf).join(", ")}`,
    unchecked?.length && `not checked: ${all(unchecked.map(nameOfKey))}`,
  ];
  return clauses.flatMap((clause) => (clause ? sentence(clause) : [])).join(" ");
}

/** Whether an answer differs from the one solution. The readers ask only that it breaks no rule. */
export function hasWrongAnswer({ search, witnesses, entries }: BoardRecord): boolean {
  if (search !== "unique" || !entries) return false;
  const cellsOf = (board = "") => board.split(board.includes(" ") ? " " : "");
  const solution = cellsOf(witnesses?.[0]);
  return cellsOf(entries.board).some((cell, nth) => cell !== "." && cell !== solution[nth]);
}

export function isAboutSigns({ settings }: Partial<Trouble>): boolean {
  return settings?.some(({ name }) => name === "ignoreUnchecked") ?? false;
}

/** Why a board failed, or what may mend that, where the verdict on the grid does not say. */
export function remarkOn(record: BoardRecord, require: Require): Trouble | undefined {
  const { passed, status, redundant, hint, settings = [] } = record;
  const remark = (cause: string) => ({ cause, settings });
  if (passed) return undefined;
  if (record.fits_name) return remark(`it is the solution of ${record.fits_name}`);
  if (redundant?.length) {
    return remark(`it is not minimal, since any one of ${redundant.map(nameOf).join(", ")} can go`);
  }
  if (require === "solved" && status === "incomplete") return remark("it has blanks");
  const isMisread = hint !== undefined && status === "invalid" && settings.length > 0;
  return isMisread ? remark("it may be meant under other rules") : undefined;
}

export function explain(trouble: Trouble & Place): string {
  const [place, { cause }] = [placeOf(trouble), trouble];
  if (isMissingReader(trouble)) return "This page does not read that kind of file.";
  return sentence(place ? `${place}: ${cause}` : cause);
}

function isMissingReader({ cause }: Trouble): boolean {
  return cause.includes("needs the feature");
}

/** What to do about a `trouble` that no setting settles. The readers' advice may be for programmers. */
export function nextStep(trouble: Trouble, isEditable: boolean): string {
  const { advice, cause } = trouble;
  if (advice && !/`|numpy|Parquet/.test(advice)) return sentence(advice);
  if (isMissingReader(trouble) || cause.includes("is not read")) {
    return "Save the puzzles as text, as CSV or as a workbook and open that, or type one in.";
  }
  return isEditable
    ? "Mend the text above, and press Check."
    : "Mend the file and open it again, or type the puzzle into the grid.";
}
