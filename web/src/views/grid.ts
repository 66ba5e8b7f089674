import type { SavedBoard } from "sudoku-check";
import { create, find, setText } from "../dom.ts";
import { drawRules } from "../drawing/index.ts";
import { cellAt, indexOf } from "../puzzle/notation.ts";
import type { Puzzle } from "../puzzle/puzzle.ts";
import type { Evidence, Finding, Mark } from "../verdict/evidence.ts";

const MARK_LABELS: Record<Mark, string> = {
  conflict: "breaks a rule",
  suspect: "suspect",
  differs: "differs between solutions",
  wrong: "wrong",
  stored: "wrong in the stored solution",
};

/** The cells, between the two layers of the drawing. One has the cursor, and is the tab stop. */
export class GridView {
  readonly element = create("div", { id: "grid", role: "grid", ariaLabel: "Sudoku", tabIndex: -1 });
  readonly #frame = find("frame");
  #cells: HTMLElement[] = [];
  #rules?: SavedBoard;
  #cursor = 0;

  /** Tells `listener` of each cell that takes the focus. */
  onChoose(listener: (index: number) => void): void {
    this.element.addEventListener("focusin", ({ target }) => {
      if (target !== this.element) listener(this.#cells.indexOf(target as HTMLElement));
    });
  }

  /** The focus goes along, if the grid has it. */
  setCursor(index: number): void {
    const [old, cell] = [this.#cells[this.#cursor], this.#cells[index]];
    this.#cursor = index;
    if (old) Object.assign(old, { tabIndex: -1, ariaSelected: null });
    if (cell) Object.assign(cell, { tabIndex: 0, ariaSelected: "true" });
    if (this.element.contains(document.activeElement)) this.focus();
  }

  focus(): void {
    this.#cells[this.#cursor]?.focus({ preventScroll: true });
  }

  /** Makes the cursor visible, for one who types with the number pad. */
  showCursor(): void {
    this.element.classList.add("in-use");
  }

  show(puzzle: Puzzle, { findings, pencilled }: Evidence): void {
    const { size, clues, answers } = puzzle;
    if (puzzle.rules !== this.#rules) this.#draw(puzzle);
    const marks = new Map<number, Mark>();
    for (const { mark, cells } of findings.toReversed()) {
      if (mark) for (const cell of cells) marks.set(indexOf(cell, size), mark);
    }
    this.#cells.forEach((cell, index) => {
      const [row, column] = cellAt(index, size);
      const value = clues[index] || answers[index];
      const text = value ? String(value) : (pencilled.get(index) ?? "");
      const kind = clues[index] ? "clue" : value ? "answer" : text ? "solution" : "blank";
      const mark = marks.get(index);
      const label = [
        `Row ${row + 1}`,
        `column ${column + 1}`,
        text,
        kind,
        mark && MARK_LABELS[mark],
      ];
      setText(cell, text);
      cell.ariaLabel = label.filter(Boolean).join(", ");
      cell.dataset.kind = kind;
      cell.dataset.finding = mark ?? "";
    });
    this.point();
  }

  /** Lights up the cells and the unit of a finding, or of none. */
  point(finding?: Finding): void {
    const size = Math.sqrt(this.#cells.length);
    const indices = (cells: Finding["unit"]) => new Set(cells?.map((cell) => indexOf(cell, size)));
    const [pointed, unit] = [indices(finding?.cells), indices(finding?.unit)];
    this.#cells.forEach((cell, index) => {
      cell.classList.toggle("pointed", pointed.has(index));
      cell.classList.toggle("in-unit", unit.has(index));
    });
  }

  #draw({ rules, size }: Puzzle): void {
    this.#rules = rules;
    const { below, above, margin } = drawRules(rules);
    this.#frame.style.setProperty("--size", String(size));
    this.#frame.style.setProperty("--margin", String(margin));
    for (const svg of this.#frame.querySelectorAll("svg")) svg.remove();
    this.#frame.prepend(below, above);
    if (this.#cells.length !== size * size) this.#layCells(size);
  }

  #layCells(size: number): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.#cells = Array.from({ length: size * size }, () =>
      create("div", { role: "gridcell", tabIndex: -1 }),
    );
    const rows = Array.from({ length: size }, (_, row) =>
      create("div", { role: "row" }, ...this.#cells.slice(row * size, (row + 1) * size)),
    );
    this.element.replaceChildren(...rows);
    if (!this.element.isConnected) this.#frame.append(this.element);
    // It waits here until the cursor is set.
    if (hadFocus) this.element.focus({ preventScroll: true });
  }
}
