/** Undo, Clear, Copy and Share. */

import { save } from "sudoku-check";
import { find, isTextField } from "../dom.ts";
import { toFragment } from "../sheet/fragment.ts";
import { spell } from "../sheet/notation.ts";
import { isClassic } from "../sheet/rules.ts";
import { cleared, filled, hasAnswers, type Sheet } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import { toast } from "./toast.ts";
import { chosenLayer } from "./typing.ts";

export function connectCommands(store: Store): void {
  const undo = find("undo");
  undo.onclick = () => store.undo();
  // A button that was truly disabled would drop the keyboard's focus.
  store.watch(() => undo.setAttribute("aria-disabled", String(!store.canUndo)));
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || isTextField(event.target)) return;
    event.preventDefault();
    store.undo();
  });

  find("clear").onclick = () => store.set(cleared(store.sheet, chosenLayer()));
  find("copy").onclick = () => copy(textOf(store.sheet), copiedNotice(store.sheet));
  find("share").onclick = () =>
    copy(new URL(toFragment(store.sheet), location.href).href, "Copied a link to this board.");
}

/** One line of cells, or JSON if there are rules to keep. */
function textOf(sheet: Sheet): string {
  const { rules, size } = sheet;
  const cells = filled(sheet);
  return isClassic(rules) ? spell(cells, size) : JSON.stringify(save(cells, { rules }));
}

function copiedNotice(sheet: Sheet): string {
  const answers = hasAnswers(sheet) ? ", with your answers" : "";
  const loss = sheet.unchecked.length > 0 ? " Its unchecked rules are left out." : "";
  return `Copied the board as text${answers}.${loss}`;
}

async function copy(text: string, notice: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(notice);
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    const field = find<HTMLTextAreaElement>("text");
    field.value = text;
    field.focus();
    field.select();
    toast("The clipboard is not available, so the text is selected for you to copy.");
  }
}
