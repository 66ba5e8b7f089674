import type { Cell, Report } from "sudoku-check";
import { isBlank } from "../sheet/rules.ts";
import { filled, isVerdictBarred, type Sheet } from "../sheet/sheet.ts";
import { Background } from "../work/background.ts";
import { type Inspection, inspect } from "./inspect.ts";
import type { SearchRequest, SearchResult } from "./search.worker.ts";

/** A search that was asked to go further ends only by an answer or by Stop. */
const ENDLESS_BUDGET = Number.MAX_SAFE_INTEGER;

/** All that has been found out about one sheet. */
export interface Knowledge extends Inspection {
  sheet: Sheet;
  /** The search of the clues. */
  searched?: Report;
  /** The wrong answers, once they are asked for. */
  wrong?: Cell[];
  isRevealed: boolean;
  pending?: "solutions" | "mistakes";
  wasStopped?: boolean;
  /** Why the last search went wrong. */
  failure?: string;
}

/** Finds out about the sheet on the page, and forgets whatever a change makes stale. */
export class Inquiry {
  readonly #worker = new Background<SearchRequest, SearchResult, Report>(
    () => new Worker(new URL("./search.worker.ts", import.meta.url), { type: "module" }),
  );
  readonly #onChange: (knowledge: Knowledge) => void;
  #known?: Knowledge;

  constructor(onChange: (knowledge: Knowledge) => void) {
    this.#onChange = onChange;
  }

  examine(sheet: Sheet): void {
    const old = this.#known;
    const fresh: Knowledge = { sheet, ...inspect(sheet), isRevealed: false };
    if (old && isSamePuzzle(old.sheet, sheet)) {
      // Only the answers changed, so what is known of the clues still holds.
      this.#known = { ...old, ...fresh, isRevealed: old.isRevealed, wrong: undefined };
      if (old.pending === "mistakes") this.stop();
      else this.#learn({});
      return;
    }
    this.#known = fresh;
    const isSettled = fresh.clues.status !== "incomplete";
    if (isSettled || isVerdictBarred(sheet) || isBlank(sheet)) this.stop();
    else this.#search("solutions", {});
  }

  stop(): void {
    this.#worker.stop();
    this.#learn({ pending: undefined, wasStopped: this.#known?.pending !== undefined });
  }

  searchFurther(): void {
    this.#search("solutions", { budget: ENDLESS_BUDGET });
  }

  findMistakes(): void {
    const played = this.#known && filled(this.#known.sheet);
    this.#search("mistakes", { played, budget: ENDLESS_BUDGET });
  }

  toggleSolution(): void {
    this.#learn({ isRevealed: !this.#known?.isRevealed });
  }

  #search(pending: Knowledge["pending"], extra: Pick<SearchRequest, "budget" | "played">): void {
    if (!this.#known) return;
    const { clues, rules } = this.#known.sheet;
    this.#worker.run({
      request: { clues, rules, ...extra },
      onProgress: (searched) => this.#learn({ searched }),
      onDone: (result) =>
        this.#learn({
          ...("report" in result ? { searched: result.report } : result),
          pending: undefined,
        }),
      onFailure: (failure) => this.#learn({ failure, pending: undefined }),
    });
    this.#learn({ pending, wasStopped: false, failure: undefined });
  }

  #learn(news: Partial<Knowledge>): void {
    if (!this.#known) return;
    this.#known = { ...this.#known, ...news };
    this.#onChange(this.#known);
  }
}

/** Sheets share the parts that an edit left alone, so identity is enough. */
function isSamePuzzle(one: Sheet, other: Sheet): boolean {
  return (
    one.clues === other.clues &&
    one.rules === other.rules &&
    isVerdictBarred(one) === isVerdictBarred(other) &&
    isBlank(one) === isBlank(other)
  );
}
