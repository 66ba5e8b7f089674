import type { SavedBoard } from "sudoku-check";
import { create, find, setText } from "../dom.ts";
import { drawRules } from "../drawing/index.ts";
import { cellAt, indexOf } from "../sheet/notation.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Evidence, Finding, Mark } from "../verdict/evidence.ts";

const MARK_LABELS: Record<Mark, string> = {
  conflict: "breaks a rule",
  suspect: "suspect",
  differs: "differs between solutions",
  wrong: "wrong",
};

/** The cells, laid over the drawing of the rules. One of them is selected, and is the tab stop. */
export class GridView {
  readonly element = create("div", { id: "grid", role: "grid", ariaLabel: "Sudoku" });
  readonly #frame = find("frame");
  #cells: HTMLElement[] = [];
  #rules?: SavedBoard;
  #selected = 0;

  constructor() {
    this.element.addEventListener("focusin", ({ target }) => {
      this.#select(this.#cells.indexOf(target as HTMLElement));
    });
  }

  get selected(): number {
    return this.#selected;
  }

  focus(index: number): void {
    this.#cells[index]?.focus();
  }

  /** Makes the selection visible, for one who types with the number pad. */
  showSelection(): void {
    this.element.classList.add("in-use");
  }

  show(sheet: Sheet, { findings, pencilled }: Evidence): void {
    const { size, clues, answers } = sheet;
    if (sheet.rules !== this.#rules) this.#draw(sheet);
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

  #draw({ rules, size }: Sheet): void {
    this.#rules = rules;
    const { svg, margin } = drawRules(rules);
    this.#frame.style.setProperty("--size", String(size));
    this.#frame.style.setProperty("--margin", String(margin));
    this.#frame.querySelector("svg")?.remove();
    this.#frame.prepend(svg);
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
    this.#frame.append(this.element);
    this.#select(0);
    if (hadFocus) this.focus(0);
  }

  #select(index: number): void {
    const [old, cell] = [this.#cells[this.#selected], this.#cells[index]];
    if (!cell) return;
    if (old) Object.assign(old, { tabIndex: -1, ariaSelected: null });
    Object.assign(cell, { tabIndex: 0, ariaSelected: "true" });
    this.#selected = index;
  }
}
