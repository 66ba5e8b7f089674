import { type Cell, check, type Report, values } from "sudoku-check";
import { cellsWhere } from "../puzzle/notation.ts";
import { filled, hasAnswers, isBlank, type Puzzle, savedOf } from "../puzzle/puzzle.ts";
import { Background } from "../work/background.ts";
import type { SearchRequest, SearchResult } from "./search.worker.ts";

/** All that has been found out about one puzzle. */
export interface Knowledge {
  puzzle: Puzzle;
  /** What is known of its clues, answers and stored solution with no search. */
  report: Report;
  /** The search of the clues. */
  searched?: Report;
  /** The wrong answers, once they are known. */
  wrong?: Cell[];
  isRevealed: boolean;
  pending?: "solutions" | "mistakes";
  /** Whether a search was stopped, or met its limit. */
  isCutShort?: boolean;
}

/** Whether rules that are not checked could overturn any verdict but a broken rule. */
export function isBarred({ puzzle: { sign }, searched }: Knowledge): boolean {
  return sign === "strong" || (sign === "weak" && searched?.search === "multiple");
}

export function solutionsOf({ searched }: Knowledge): Uint8Array[] {
  const isSolvable = searched?.search === "unique" || searched?.search === "multiple";
  return isSolvable ? (searched.witnesses ?? []).map((witness) => values(witness)) : [];
}

/** Finds out about the puzzle on the page, and forgets whatever a change makes stale. */
export class Inquiry {
  readonly #worker = new Background<SearchRequest, SearchResult, Report>(
    () => new Worker(new URL("./search.worker.ts", import.meta.url), { type: "module" }),
  );
  readonly #onChange: (knowledge: Knowledge) => void;
  #known?: Knowledge;

  constructor(onChange: (knowledge: Knowledge) => void) {
    this.#onChange = onChange;
  }

  examine(puzzle: Puzzle): void {
    const [old, report] = [this.#known, check(savedOf(puzzle))];
    // Puzzles share the parts that an edit left alone, so identity is enough.
    const isSame = (["clues", "rules", "sign"] as const).every(
      (it) => old?.puzzle[it] === puzzle[it],
    );
    const known = { isRevealed: false, ...(isSame && old), puzzle, report, wrong: undefined };
    if (known.pending === "solutions") this.#show(known);
    else this.#pursue({ ...known, isCutShort: known.isCutShort && !solutionsOf(known).length });
  }

  stop(): void {
    this.#worker.stop();
    if (this.#known) this.#show({ ...this.#known, pending: undefined, isCutShort: true });
  }

  searchFurther(): void {
    if (this.#known) this.#pursue({ ...this.#known, isCutShort: false }, Number.POSITIVE_INFINITY);
  }

  toggleSolution(): void {
    if (this.#known) this.#show({ ...this.#known, isRevealed: !this.#known.isRevealed });
  }

  /** Shows what is `known`, and starts the next search that it calls for. */
  #pursue(known: Knowledge, budget?: number): void {
    const { puzzle } = known;
    const wrong = known.wrong ?? plainlyWrong(known);
    const pending = known.isCutShort ? undefined : nextSearch({ ...known, wrong });
    const learn = (news: Partial<Knowledge>) =>
      this.#pursue({ ...(this.#known ?? known), ...news });
    this.#worker.stop();
    this.#show({ ...known, wrong, pending });
    if (!pending) return;
    const played = pending === "mistakes" ? filled(puzzle) : undefined;
    this.#worker.run({
      request: { clues: puzzle.clues, rules: puzzle.rules, played, budget },
      onProgress: (searched) => this.#show({ ...(this.#known ?? known), searched }),
      onDone: (result) =>
        learn(
          "wrong" in result ? result : { ...result, isCutShort: isUnfinished(result.searched) },
        ),
      onFailure: () => learn({ isCutShort: true }),
    });
  }

  #show(known: Knowledge): void {
    this.#known = known;
    this.#onChange(known);
  }
}

function isUnfinished({ search, suspects }: Report): boolean {
  return search === "undecided" || (search === "none" && !suspects);
}

function nextSearch(known: Knowledge): Knowledge["pending"] {
  const { puzzle, report, searched, wrong } = known;
  if (report.status !== "incomplete" || isBarred(known) || isBlank(puzzle)) return undefined;
  if (!searched || isUnfinished(searched)) return "solutions";
  const needsSearch = !wrong && searched.search === "multiple";
  return needsSearch && report.entries?.status === "incomplete" ? "mistakes" : undefined;
}

/** The wrong answers, if the solutions that were found show them. */
function plainlyWrong(known: Knowledge): Cell[] | undefined {
  const { puzzle, report, searched } = known;
  if (!hasAnswers(puzzle) || report.entries?.status === "solved") return [];
  const { size, answers } = puzzle;
  const against = (solution: Uint8Array) =>
    cellsWhere(size, (index) => answers[index] !== 0 && answers[index] !== solution[index]);
  const differences = solutionsOf(known).map(against);
  return differences.find((cells) => searched?.search === "unique" || cells.length === 0);
}
