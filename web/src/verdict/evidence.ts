/** The grounds of a verdict, as marks on the grid and sentences beside it. */

import type { Cell, Report, Violation } from "sudoku-check";
import { cellsWhere, indexOf, nameOf } from "../puzzle/notation.ts";
import { hasAnswers, isBare, type Puzzle } from "../puzzle/puzzle.ts";
import { count, either, sentence } from "../words.ts";
import { type Knowledge, solutionsOf } from "./inquiry.ts";

export type Mark = "conflict" | "suspect" | "differs" | "wrong" | "stored";

export interface Finding {
  text: string;
  /** What its cells wear at all times. Without one, they show only when it is pointed at. */
  mark?: Mark;
  cells: readonly Cell[];
  /** The row, cage or other unit around them. */
  unit?: readonly Cell[];
}

export interface Evidence {
  findings: readonly Finding[];
  /** What a solution would write in blank cells, by index. */
  pencilled: ReadonlyMap<number, string>;
}

/** Beyond this share of the cells, marking differences would bury the clues. */
const MOST_MARKED_DIFFERENCES = 1 / 4;

export const NO_EVIDENCE: Evidence = { findings: [], pencilled: new Map() };

export function evidenceOf(known: Knowledge): Evidence {
  const { puzzle, report, searched, wrong = [], isRevealed } = known;
  const [first, second] = solutionsOf(known);
  const stored = storedFaults(known);
  // Someone who is entering answers has not asked to see those of the search.
  const choice = first && second && !hasAnswers(puzzle) && compare(puzzle, first, second);
  const findings = [
    ...(report.entries ?? report).violations.map((fault) => faultFinding(fault, "", "conflict")),
    ...wrong.map((cell) => wrongFinding(puzzle, cell)),
    ...stored.findings,
    ...(searched?.search === "none" ? deadEndFindings(puzzle, searched) : []),
    ...(choice ? [...choice.findings, ...clueFindings(searched)] : []),
  ];
  if (isRevealed && first && canReveal(known)) {
    return { findings, pencilled: new Map(Array.from(first, String).entries()) };
  }
  return {
    findings,
    pencilled: new Map([...(choice ? choice.pencilled : []), ...stored.pencilled]),
  };
}

/** One of several solutions could contradict answers that are right. */
export function canReveal({ puzzle, searched }: Knowledge): boolean {
  return searched?.search === "unique" || (searched?.search === "multiple" && !hasAnswers(puzzle));
}

/** Where the stored solution is wrong: exactly if there is one solution, and else by its faults. */
function storedFaults(known: Knowledge): Evidence {
  const { puzzle, report, searched } = known;
  const { size, stored } = puzzle;
  if (!stored || !report.solution || report.solution.status === "solved") return NO_EVIDENCE;
  const right = searched?.search === "unique" ? solutionsOf(known)[0] : undefined;
  const isWrong = (index: number) => !!right && !!stored[index] && stored[index] !== right[index];
  const differs = (cell: Cell): Finding => {
    const [has, needs] = [stored, right].map((cells) => cells?.[indexOf(cell, size)]);
    const text = `The stored solution has ${has} at ${nameOf(cell)}, where ${needs} belongs.`;
    return { text, mark: "stored", cells: [cell] };
  };
  const blanks = cellsWhere(size, (index) => stored[index] === 0);
  const gaps = `The stored solution has ${count(blanks.length, "blank")}.`;
  const findings: Finding[] = [
    ...cellsWhere(size, isWrong).map(differs),
    ...report.solution.violations.map((fault) =>
      faultFinding(fault, "in the stored solution, ", right ? undefined : "stored"),
    ),
    ...(blanks.length > 0 ? [{ text: gaps, mark: "stored" as const, cells: blanks }] : []),
  ];
  const marked = findings.flatMap(({ mark, cells }) => (mark ? cells : []));
  const indices = marked.map((cell) => indexOf(cell, size));
  return { findings, pencilled: new Map(indices.map((it) => [it, String(stored[it] || "")])) };
}

function faultFinding(fault: Violation, opening: string, mark?: Mark): Finding {
  const text = sentence(opening + fault.message);
  return { text, mark, cells: fault.cells, unit: fault.unit_cells };
}

function wrongFinding({ answers, size }: Puzzle, cell: Cell): Finding {
  const value = answers[indexOf(cell, size)];
  return { text: `Your ${value} at ${nameOf(cell)} is wrong.`, mark: "wrong", cells: [cell] };
}

function deadEndFindings({ clues, size }: Puzzle, report: Report): Finding[] {
  const { suspects, conflict, fixes } = report;
  const findings = (suspects ?? []).map((cell): Finding => {
    const index = indexOf(cell, size);
    const others = (fixes ?? [])
      .filter((fix) => indexOf(fix.cell, size) === index)
      .map((fix) => String(fix.value));
    const remedy =
      others.length > 0
        ? `With ${either(others)} there, the puzzle has one solution.`
        : "Without it, the grid can be completed.";
    const text = `The ${clues[index]} at ${nameOf(cell)} is a suspect. ${remedy}`;
    return { text, mark: "suspect", cells: [cell] };
  });
  if (conflict?.length === 0) {
    return [{ text: "The rules alone have no solution, whatever the clues.", cells: [] }];
  }
  if (suspects?.length === 0) {
    findings.push({ text: "No single clue is to blame: at least two must change.", cells: [] });
  }
  if (conflict) {
    const text = `These clues are enough to leave no solution: ${conflict.map(nameOf).join(", ")}.`;
    findings.push({ text, cells: conflict, mark: suspects?.length ? undefined : "suspect" });
  }
  return findings;
}

function compare(puzzle: Puzzle, first: Uint8Array, second: Uint8Array): Evidence {
  const { size, clues } = puzzle;
  // Clues are typed in reading order, and marks in the rows to come would only confuse.
  const isBeingTyped = isBare(puzzle) && !clues.subarray(-2 * size).some(Boolean);
  const cells = cellsWhere(size, (index) => first[index] !== second[index]);
  const pair = (index: number) => `${first[index]}/${second[index]}`;
  const claim = `Two of the solutions differ in ${count(cells.length, "cell")}`;
  if (isBeingTyped || cells.length > MOST_MARKED_DIFFERENCES * first.length) {
    return { ...NO_EVIDENCE, findings: [{ text: `${claim}.`, cells }] };
  }
  return {
    findings: [{ text: `${claim}, shown with both values.`, mark: "differs", cells }],
    pencilled: new Map(cells.map((cell) => [indexOf(cell, size), pair(indexOf(cell, size))])),
  };
}

function clueFindings(searched?: Report): Finding[] {
  const clue = searched?.distinguishing_clue;
  if (!clue) return [];
  const text = `A clue of ${clue.value} at ${nameOf(clue.cell)} would tell those two apart.`;
  return [{ text, cells: [clue.cell] }];
}
