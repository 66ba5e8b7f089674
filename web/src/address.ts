/** Keeps the page's address and its puzzle in step. */

import { type Desk, deskOf } from "./desk/desk.ts";
import type { Store } from "./desk/store.ts";
import { examples } from "./examples.ts";
import { fromLink, toFragment } from "./puzzle/link.ts";
import { puzzleOf, savedOf } from "./puzzle/puzzle.ts";
import { blankPuzzle, CLASSIC_SIZE } from "./puzzle/rules.ts";
import { toast } from "./views/toast.ts";

/** A damaged one gives an empty grid, since an example could be taken for the shared board. */
export function deskOfAddress(): Desk {
  const [first] = examples;
  if (location.hash === "" && first)
    return { ...deskOf(puzzleOf(first.board)), example: first.name };
  try {
    const saved = fromLink(location.hash);
    const puzzle = puzzleOf(saved);
    // A key that does not come back is from a later page, and may be a rule.
    const kept = savedOf(puzzle);
    if (Object.keys(saved).every((key) => key in kept)) return deskOf(puzzle);
  } catch {
    // It is said below.
  }
  toast("This link is damaged or cut short, so its board cannot be shown. Ask for it again.");
  return deskOf(blankPuzzle(CLASSIC_SIZE));
}

/** Each thing that is opened is a step for the back button, and its edits are not. */
export function followAddress(store: Store): void {
  let shown = store.desk;
  addEventListener("hashchange", () => {
    shown = deskOfAddress();
    store.set(shown);
  });
  store.watch(
    (desk) => desk.puzzle,
    (puzzle) => {
      if (puzzle === shown.puzzle) return;
      const fragment = toFragment(savedOf(puzzle));
      const isStep = store.desk.opening !== shown.opening && fragment !== location.hash;
      shown = store.desk;
      try {
        history[isStep ? "pushState" : "replaceState"](null, "", fragment);
      } catch {
        // Safari refuses rapid changes. The next one catches up, and Share does not rely on them.
      }
    },
  );
}
