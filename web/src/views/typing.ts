/** Entering values, by keyboard or by the number pad. */

import { button, find } from "../dom.ts";
import { cellAt, indexOf, valueOfKey } from "../sheet/notation.ts";
import { hasAnswers, type Layer, withValue } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import type { GridView } from "./grid.ts";
import { toast } from "./toast.ts";

const ERASING_KEYS = ["Backspace", "Delete", "0", ".", " "];

function layerInput(layer: Layer): HTMLInputElement {
  return find("mode").querySelector(`[value=${layer}]`) as HTMLInputElement;
}

/** Whether typing enters clues or answers. */
export function chosenLayer(): Layer {
  return layerInput("answers").checked ? "answers" : "clues";
}

export function connectTyping(store: Store, grid: GridView): void {
  const enter = (value: number) => {
    const layer = chosenLayer();
    grid.showSelection();
    if (layer === "answers" && store.sheet.clues[grid.selected]) {
      toast("That cell has a clue. Switch to Clues to change it.");
    }
    store.set(withValue(store.sheet, layer, grid.selected, value));
  };

  /** What the last key put in the selected cell, which the next digit may extend. */
  let begun = 0;
  grid.element.addEventListener("focusin", () => {
    begun = 0;
    grid.showSelection();
  });
  grid.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { size } = store.sheet;
    const target = moved(grid.selected, event.key, size);
    const value = typed(event.key, begun, size);
    begun = value ?? 0;
    if (target !== undefined) grid.focus(target);
    else if (value !== undefined) enter(value);
    else return;
    event.preventDefault();
  });

  let padSize = 0;
  store.watch((change) => {
    const { sheet } = store;
    if (sheet.size !== padSize) layPad(sheet.size, enter);
    padSize = sheet.size;
    if (change !== "edit" && !store.isAside) {
      layerInput(hasAnswers(sheet) ? "answers" : "clues").checked = true;
    }
  });
}

function layPad(size: number, enter: (value: number) => void): void {
  const values = Array.from({ length: size }, (_, index) => index + 1);
  const keys = values.map((value) => button(String(value), () => enter(value)));
  const eraser = Object.assign(
    button("Erase", () => enter(0)),
    { className: "eraser" },
  );
  find("pad").replaceChildren(...keys, eraser);
}

/** Where `key` takes the selection, if it is a key that moves. */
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

/** The value that `key` gives a cell. Above 9, two digits run together, or A stands for 10. */
function typed(key: string, begun: number, size: number): number | undefined {
  const joined = Number(`${begun}${key}`);
  if (/^\d$/.test(key) && joined <= size) return joined;
  return ERASING_KEYS.includes(key) ? 0 : valueOfKey(key, size);
}
