import type { FileRecord } from "sudoku-check";
import { create, find } from "../dom.ts";
import { numeral } from "../words.ts";
import type { Reading } from "./reading.worker.ts";
import { outcomeOf, placeOf } from "./wording.ts";

/** Few enough that the list, the grid and the verdict share a screen. */
const PAGE_LENGTH = 6;

/** The records of a reading, a page at a time, with one of them chosen. */
export class RecordList {
  readonly #list = find("record-list");
  readonly #onChoose: (record: FileRecord) => void;
  #reading?: Reading;
  #position = 0;

  constructor(onChoose: (record: FileRecord) => void) {
    this.#onChoose = onChoose;
    const steps = { previous: -1, next: 1, earlier: -PAGE_LENGTH, later: PAGE_LENGTH };
    for (const [id, step] of Object.entries(steps)) {
      find(id).onclick = () => this.#choose(this.#position + step);
    }
  }

  get #length(): number {
    return this.#reading ? this.#reading.offsets.length - 1 : 0;
  }

  show(reading?: Reading): void {
    this.#reading = reading;
    this.#list.replaceChildren();
    find("records").hidden = this.#length === 0;
    find("stepper").hidden = this.#length === 1;
    find("pager").hidden = this.#length <= PAGE_LENGTH;
    this.#choose(0);
  }

  /** For when the grid shows something else. */
  unmark(): void {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  }

  async #choose(wanted: number): Promise<void> {
    const [reading, length] = [this.#reading, this.#length];
    if (!reading || length === 0) return;
    const position = Math.max(0, Math.min(wanted, length - 1));
    this.#position = position;
    const start = position - (position % PAGE_LENGTH);
    const end = Math.min(start + PAGE_LENGTH, length);
    const text = await reading.lines.slice(reading.offsets[start], reading.offsets[end]).text();
    if (reading !== this.#reading || position !== this.#position) return;

    const lines = text.trimEnd().split("\n");
    const records = lines.map((line): FileRecord => JSON.parse(line));
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...records.map((record, nth) => this.#item(record, start + nth)));
    if (hadFocus) this.#list.querySelector<HTMLElement>("[aria-current]")?.focus();
    find("position").textContent = `${numeral(position + 1)} of ${numeral(length)}`;
    const ends = {
      previous: position === 0,
      next: position === length - 1,
      earlier: start === 0,
      later: end === length,
    };
    for (const [id, isAtEnd] of Object.entries(ends)) find(id).ariaDisabled = String(isAtEnd);
    const chosen = records[position - start];
    if (chosen) this.#onChoose(chosen);
  }

  #item(record: FileRecord, position: number): HTMLElement {
    const properties = {
      type: "button" as const,
      ariaCurrent: position === this.#position ? "true" : null,
      onclick: () => this.#choose(position),
    };
    const place = create("span", {}, placeOf(record));
    return create("li", {}, create("button", properties, place, " ", outcomeOf(record)));
  }
}
