import type { Sheet } from "./sheet.ts";

/** Enough to take back a whole 25×25 board, typed cell by cell. */
const UNDO_STEPS = 1000;

/** An edit of the board, another board in its place, or the board of the page's address. */
export type Change = "edit" | "open" | "visit";

/** The sheet on the page, and those before it. */
export class Store {
  #sheet: Sheet;
  #isAside = false;
  readonly #past: Sheet[] = [];
  readonly #listeners: ((change: Change) => void)[] = [];

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  get sheet(): Sheet {
    return this.#sheet;
  }

  /** Whether the person asked about something else, which this sheet's verdict must not answer. */
  get isAside(): boolean {
    return this.#isAside;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
    listener("visit");
  }

  set(sheet: Sheet, change: Change = "edit"): void {
    if (sheet === this.#sheet) return;
    if (this.#past.push(this.#sheet) > UNDO_STEPS) this.#past.shift();
    this.#publish(sheet, false, change);
  }

  undo(): void {
    const sheet = this.#past.pop();
    if (sheet) this.#publish(sheet, false, "edit");
  }

  setAside(isAside: boolean): void {
    if (isAside !== this.#isAside) this.#publish(this.#sheet, isAside, "visit");
  }

  #publish(sheet: Sheet, isAside: boolean, change: Change): void {
    this.#sheet = sheet;
    this.#isAside = isAside;
    for (const listener of this.#listeners) listener(change);
  }
}
