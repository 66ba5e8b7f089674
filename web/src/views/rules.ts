/** The controls for the size, the boxes and the variants, and the legend of all rules in use. */

import type { SavedBoard } from "sudoku-check";
import { create, find } from "../dom.ts";
import { drawRules } from "../drawing/index.ts";
import {
  boxShapeOf,
  boxShapes,
  NO_BOXES,
  resized,
  TOGGLES,
  withBoxes,
  withToggle,
} from "../sheet/rules.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import type { SourcePanel } from "../source/panel.ts";
import { causeOf, sentence } from "../words.ts";
import { toast } from "./toast.ts";

/** The sides that books print. A pasted board may have any other. */
const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16, 25];

export function connectRules(store: Store, panel: SourcePanel): void {
  const sizes = find<HTMLSelectElement>("size");
  const boxes = find<HTMLSelectElement>("box");
  const toggles = TOGGLES.map((toggle) => {
    const input = create("input", { type: "checkbox" });
    input.onchange = () => change((sheet) => withToggle(sheet, toggle, input.checked));
    find("variants").append(create("label", { className: "choice" }, input, toggle.label));
    return { toggle, input };
  });
  sizes.onchange = () => panel.replace(resized(store.sheet, Number(sizes.value)));
  boxes.onchange = () => change((sheet) => withBoxes(sheet, boxes.value));

  let shown: SavedBoard | undefined;
  store.watch(() => {
    if (store.sheet.rules !== shown) show(store.sheet);
  });

  function change(edit: (sheet: Sheet) => Sheet): void {
    try {
      store.set(edit(store.sheet));
    } catch (error) {
      toast(sentence(causeOf(error)));
      show(store.sheet);
    }
  }

  function show(sheet: Sheet): void {
    const { size, rules } = sheet;
    shown = rules;
    const sides = [...new Set([...SIZES, size])].sort((one, other) => one - other);
    sizes.replaceChildren(...sides.map((side) => new Option(`${side} × ${side}`, String(side))));
    sizes.value = String(size);

    const shape = boxShapeOf(sheet);
    const label = (box: string) => (box === NO_BOXES ? "None" : box.replace("x", " × "));
    boxes.replaceChildren(...boxShapes(size).map((box) => new Option(label(box), box)));
    if (shape === undefined) boxes.prepend(new Option("Its own", ""));
    boxes.value = shape ?? "";
    // An f-puzzles grid has its regions in its cells.
    boxes.disabled = rules.grid !== undefined;

    for (const { toggle, input } of toggles) {
      input.checked = toggle.isOn(rules) || sheet.wishes.variants.includes(toggle.variant);
      input.disabled = !toggle.fits(sheet);
    }
    find("legend").replaceChildren(...drawRules(rules).legend.map((it) => create("li", {}, it)));
  }
}
