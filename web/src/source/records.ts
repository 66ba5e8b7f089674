/** The records of a reading, a page at a time, with one of them chosen. */

import type { FileRecord } from "sudoku-check";
import { editOf, type Shelf } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { create, find, setText } from "../dom.ts";
import { numeral } from "../words.ts";
import { choose } from "./reader.ts";
import { lengthOf, recordsOf } from "./reading.ts";
import { outcomeOf, placeOf } from "./wording.ts";

/** Few enough that the list, the grid and the verdict share a screen. */
const PAGE_LENGTH = 6;

const STEPS = { previous: -1, next: 1, earlier: -PAGE_LENGTH, later: PAGE_LENGTH };

export function connectRecords(store: Store): void {
  const list = find("record-list");
  for (const [id, step] of Object.entries(STEPS)) {
    find(id).onclick = () => {
      if (find(id).ariaDisabled !== "true") choose(store, (store.desk.shelf?.position ?? 0) + step);
    };
  }
  store.watch((desk) => desk.shelf, show);

  async function show(shelf?: Shelf): Promise<void> {
    const length = lengthOf(shelf?.reading);
    find("records").hidden = length === 0;
    if (!shelf?.reading) return;
    const { position } = shelf;
    const start = position - (position % PAGE_LENGTH);
    find("stepper").hidden = length === 1;
    list.hidden = shelf.reading.summary.boards === 1;
    find("pager").hidden = length <= PAGE_LENGTH;
    setText(find("position"), `${numeral(position + 1)} of ${numeral(length)}`);
    const ends = {
      previous: position === 0,
      next: position === length - 1,
      earlier: start === 0,
      later: start + PAGE_LENGTH >= length,
    };
    for (const [id, isAtEnd] of Object.entries(ends)) find(id).ariaDisabled = String(isAtEnd);

    const records = await recordsOf(shelf.reading, start, start + PAGE_LENGTH);
    if (shelf !== store.desk.shelf) return;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...records.map((record, nth) => item(record, start + nth, shelf)));
    if (hadFocus) list.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  }

  function item(record: FileRecord, position: number, shelf: Shelf): HTMLElement {
    const properties = {
      type: "button" as const,
      ariaCurrent: position === shelf.position ? "true" : null,
      onclick: () => choose(store, position),
    };
    const name = create("span", {}, [record.title, placeOf(record)].filter(Boolean).join(" · "));
    const outcome = outcomeOf(record) + (editOf(shelf, record) ? ", edited since" : "");
    return create("li", {}, create("button", properties, name, " ", outcome));
  }
}
