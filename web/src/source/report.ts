/** Writes a reading as its records come, so that they are never all in memory. */

import type { FileOptions, FileRecord, FileReport, Filled } from "sudoku-check";
import type { Reading } from "./reading.ts";
import { detailOf, explain, outcomeOf, placeOf, rulesOf, summarise } from "./wording.ts";

/** A file may have an error for each board. */
const SHOWN_ERRORS = 3;
/** A board of noise has fifty faults, and a file may have a million such boards. */
const KEPT_VIOLATIONS = 5;
/** So many texts are held, and then moved to a blob, which the browser may keep on disk. */
const HELD_TEXTS = 2000;

const COLUMNS = ["File", "Place", "Title", "Rules", "Outcome", "Details", "Board"];

class Pile {
  readonly #blobs: Blob[] = [];
  #held: string[] = [];

  add(text: string): void {
    if (this.#held.push(text) < HELD_TEXTS) return;
    this.#blobs.push(new Blob([this.#held.join("")]));
    this.#held = [];
  }

  blob(type: string): Blob {
    return new Blob([...this.#blobs, this.#held.join("")], { type });
  }
}

export class ReportWriter {
  readonly #file: string;
  readonly #lines = new Pile();
  readonly #csv = new Pile();
  readonly #offsets = [0];
  readonly #rules = new Set<string>();
  readonly #encoder = new TextEncoder();

  constructor(file: string) {
    this.#file = file;
    // The mark tells Excel that this is UTF-8.
    this.#csv.add(`\ufeff${row(COLUMNS)}`);
  }

  get isEmpty(): boolean {
    return this.#offsets.length === 1;
  }

  add(record: FileRecord): void {
    const isBoard = record.status !== "malformed";
    const rules = isBoard ? rulesOf(record.saved) : undefined;
    const kept = isBoard && {
      ...trimmed(record),
      solution: record.solution && trimmed(record.solution),
      entries: record.entries && trimmed(record.entries),
    };
    const line = `${JSON.stringify({ source: this.#file, rules, ...(kept || record) })}\n`;
    this.#lines.add(line);
    this.#offsets.push((this.#offsets.at(-1) ?? 0) + this.#encoder.encode(line).length);
    if (rules) this.#rules.add(rules);
    const cells = [placeOf(record), record.title, rules, outcomeOf(record), detailOf(record)];
    this.#csv.add(row([this.#file, ...cells, isBoard ? record.board : ""]));
  }

  finish({ errors, summary }: FileReport, options: FileOptions): Reading {
    const [source, rules] = [this.#file, [...this.#rules]];
    for (const error of errors) {
      this.#lines.add(`${JSON.stringify({ source, error })}\n`);
      this.#csv.add(row([source, placeOf(error), "", "", "No verdict", explain(error), ""]));
    }
    this.#lines.add(`${JSON.stringify({ source, rules, options, summary })}\n`);
    const { text } = summarise(summary, options.require ?? "valid");
    this.#csv.add(row([source, "", "", rules.join("; "), "Summary", text, ""]));
    return {
      summary,
      errors: errors.slice(0, SHOWN_ERRORS),
      unshownErrors: Math.max(errors.length - SHOWN_ERRORS, 0),
      lines: this.#lines.blob("application/jsonl"),
      offsets: Float64Array.from(this.#offsets),
      csv: this.#csv.blob("text/csv"),
    };
  }
}

function trimmed<Part extends Pick<Filled, "violations">>(part: Part): Part & { omitted?: number } {
  const violations = part.violations
    .slice(0, KEPT_VIOLATIONS)
    .map(({ unit_cells: _, ...it }) => it);
  return { ...part, violations, omitted: part.violations.length - violations.length || undefined };
}

/** An apostrophe keeps a spreadsheet from running a text as a formula, or making a number of it. */
function row(cells: readonly (string | undefined)[]): string {
  const guarded = (text: string) =>
    /^\s*[=+\-@＝＋－＠\d.]|^[\t\r]/.test(text) ? `'${text}` : text;
  return `${cells.map((text = "") => `"${guarded(text).replaceAll('"', '""')}"`).join(",")}\r\n`;
}
