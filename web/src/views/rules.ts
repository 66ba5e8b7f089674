/** The controls for the size, the boxes and the variants, and the legend of all rules in use. */

import type { SavedBoard } from "sudoku-check";
import { deskOf, edited } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { create, find } from "../dom.ts";
import { rulesInUse } from "../drawing/rules.ts";
import {
  blankPuzzle,
  boxShapeOf,
  boxShapes,
  DIAGONALS,
  diagonalsOf,
  NO_BOXES,
  SIZES,
  TOGGLES,
  withRules,
} from "../puzzle/rules.ts";
import { causeOf, sentence } from "../words.ts";
import { toast } from "./toast.ts";

export function connectRules(store: Store): void {
  const sizes = find<HTMLSelectElement>("size");
  const boxes = find<HTMLSelectElement>("box");
  const diagonals = find<HTMLSelectElement>("diagonals");
  const toggles = TOGGLES.map((toggle) => {
    const input = create("input", { type: "checkbox" });
    input.onchange = () => change(toggle.keys(input.checked));
    find("variants").append(create("label", { className: "choice" }, input, toggle.label));
    return { toggle, input };
  });
  diagonals.append(...Object.keys(DIAGONALS).map((name) => new Option(name)));
  diagonals.onchange = () => change(DIAGONALS[diagonals.value] ?? {});
  boxes.onchange = () => change({ box: boxes.value, regions: undefined });
  sizes.onchange = () =>
    store.set({ ...deskOf(blankPuzzle(Number(sizes.value))), picture: store.desk.picture });
  store.watch((desk) => desk.puzzle.rules, show);

  function change(keys: SavedBoard): void {
    try {
      store.set(edited(store.desk, withRules(store.desk.puzzle, keys)));
    } catch (error) {
      toast(sentence(causeOf(error)));
      show();
    }
  }

  function show(): void {
    const { puzzle } = store.desk;
    const { size, rules } = puzzle;
    const sides = [...new Set([...SIZES, size])].sort((one, other) => one - other);
    sizes.replaceChildren(...sides.map((side) => new Option(`${side} × ${side}`, String(side))));
    sizes.value = String(size);

    const shape = boxShapeOf(puzzle);
    const label = (box: string) => (box === NO_BOXES ? "None" : box.replace("x", " × "));
    boxes.replaceChildren(...boxShapes(size).map((box) => new Option(label(box), box)));
    if (shape === undefined) boxes.prepend(new Option("Its own", ""));
    boxes.value = shape ?? "";
    // An f-puzzles grid has its regions in its cells.
    boxes.disabled = rules.grid !== undefined;

    diagonals.value = diagonalsOf(rules);
    for (const { toggle, input } of toggles) {
      input.checked = toggle.isOn(rules);
      input.disabled = !toggle.fits(puzzle);
    }
    const legend = rulesInUse(rules, size).map(({ name, legend }) => {
      const text = typeof legend === "string" ? legend : legend(size);
      return create("li", {}, create("strong", {}, `${name}.`), " ", text);
    });
    find("legend").replaceChildren(...legend);
  }
}
