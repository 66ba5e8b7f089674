/** Keeps the page's address and its sheet in step. */

import { examples } from "./examples.ts";
import { fromFragment, toFragment } from "./sheet/fragment.ts";
import { blankSheet, CLASSIC_SIZE } from "./sheet/rules.ts";
import { type Sheet, sheetOf } from "./sheet/sheet.ts";
import type { Store } from "./sheet/store.ts";
import { toast } from "./views/toast.ts";

export function sheetOfAddress(): Sheet {
  const [first] = examples;
  return location.hash === "" && first ? sheetOf(first.board) : sheetOfFragment(location.hash);
}

/** A damaged one gives an empty grid, since an example could be taken for the shared board. */
export function sheetOfFragment(fragment: string): Sheet {
  try {
    return fromFragment(fragment);
  } catch {
    toast("This link is damaged or cut short, so its board cannot be shown.");
    return blankSheet(CLASSIC_SIZE);
  }
}

/** Each board that is opened is a step for the back button, and its edits are not. */
export function followAddress(store: Store): void {
  addEventListener("hashchange", () => store.set(sheetOfAddress(), "visit"));
  store.watch((change) => {
    if (change === "visit") return;
    const fragment = toFragment(store.sheet);
    try {
      if (change === "open" && fragment !== location.hash) history.pushState(null, "", fragment);
      else history.replaceState(null, "", fragment);
    } catch {
      // Safari refuses rapid changes. The next one catches up, and Share does not rely on them.
    }
  });
}
