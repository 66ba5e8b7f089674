/** Entering values, by keyboard or by the number pad. */

import { edited } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { button, find } from "../dom.ts";
import { cellAt, indexOf, valueOfKey } from "../puzzle/notation.ts";
import { filled, type Layer, withValue } from "../puzzle/puzzle.ts";
import type { GridView } from "./grid.ts";
import { toast } from "./toast.ts";

const BLANK_KEYS = ["0", ".", " "];

/** The pad has two rows, up to so many keys in each. */
const WIDEST_PAD = 9;

export function connectTyping(store: Store, grid: GridView): void {
  /** The first digit of a value that the next may finish. */
  let begun = 0;

  const moveTo = (wanted: number) => {
    const cursor = Math.max(0, Math.min(wanted, store.desk.puzzle.clues.length - 1));
    if (cursor !== store.desk.cursor) store.amend({ ...store.desk, cursor });
  };
  /** Clues are typed in reading order, and answers are not. */
  const moveOn = (step: number) => {
    if (store.desk.layer === "clues") moveTo(store.desk.cursor + step);
  };
  const enter = (value: number) => {
    const { puzzle, layer, cursor } = store.desk;
    begun = 0;
    grid.showCursor();
    if (layer === "answers" && puzzle.clues[cursor]) {
      toast("That cell has a clue. Switch to Clues to change it.");
    }
    store.set(edited(store.desk, withValue(puzzle, layer, cursor, value)));
  };

  /** Whether `key` means anything. Above 9, two digits run together, or A stands for 10. */
  const type = (key: string): boolean => {
    const { puzzle, cursor } = store.desk;
    const [first, isDigit] = [begun, /^\d$/.test(key)];
    const value = BLANK_KEYS.includes(key) ? 0 : valueOfKey(key, puzzle.size);
    const target = moved(cursor, key, puzzle.size);
    if (target !== undefined) {
      moveTo(target);
    } else if (key === "Backspace" || key === "Delete") {
      if (key === "Backspace" && filled(puzzle)[cursor] === 0) moveOn(-1);
      enter(0);
    } else if (first > 0 && isDigit && first * 10 + Number(key) <= puzzle.size) {
      enter(first * 10 + Number(key));
      moveOn(1);
    } else if (value !== undefined) {
      if (first > 0) moveOn(1);
      begun = 0;
      // A space only ends a value that could have had another digit.
      if (first > 0 && key === " ") return true;
      enter(value);
      if (isDigit && value > 0 && value * 10 <= puzzle.size) begun = value;
      else moveOn(1);
    } else {
      return false;
    }
    return true;
  };

  grid.onChoose((index) => {
    grid.showCursor();
    moveTo(index);
  });
  grid.element.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && type(event.key))
      event.preventDefault();
  });
  // The focus stays on the grid while the pad is used.
  find("pad").onmousedown = (event) => event.preventDefault();
  find("mode").onchange = ({ target }) =>
    store.amend({ ...store.desk, layer: (target as HTMLInputElement).value as Layer });

  store.watch(
    ({ cursor, puzzle }) => `${cursor} ${puzzle.size}`,
    () => {
      begun = 0;
      grid.setCursor(store.desk.cursor);
    },
  );
  store.watch(
    (desk) => desk.layer,
    (layer) => {
      (find("mode").querySelector(`[value=${layer}]`) as HTMLInputElement).checked = true;
    },
  );
  store.watch(
    (desk) => desk.puzzle.size,
    (size) =>
      layPad(size, (value) => {
        enter(value);
        moveOn(1);
      }),
  );
}

function layPad(size: number, press: (value: number) => void): void {
  const values = Array.from({ length: size }, (_, index) => index + 1);
  const keys = values.map((value) => button(String(value), () => press(value)));
  const blank = Object.assign(
    button("Blank", () => press(0)),
    { className: "eraser" },
  );
  find("pad").style.setProperty("--keys", String(Math.min(Math.ceil((size + 1) / 2), WIDEST_PAD)));
  find("pad").replaceChildren(...keys, blank);
}

/** Where `key` takes the cursor, if it is a key that moves. */
function moved(index: number, key: string, size: number): number | undefined {
  const [row, column] = cellAt(index, size);
  const last = size - 1;
  const targets: Record<string, [number, number]> = {
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, last), column],
    ArrowLeft: [row, Math.max(column - 1, 0)],
    ArrowRight: [row, Math.min(column + 1, last)],
    Home: [row, 0],
    End: [row, last],
    PageUp: [0, column],
    PageDown: [last, column],
  };
  const target = targets[key];
  return target && indexOf(target, size);
}
