/** Undo, Redo, Clear, Copy and Share. */

import { type Desk, edited, isAside } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { find, isTextField } from "../dom.ts";
import { toFragment } from "../puzzle/link.ts";
import { spell, spellRows } from "../puzzle/notation.ts";
import { hasAnswers, isBare, isBlank, type Puzzle, savedOf } from "../puzzle/puzzle.ts";
import { blankPuzzle, CLASSIC_SIZE } from "../puzzle/rules.ts";
import { toast } from "./toast.ts";

export function connectCommands(store: Store): void {
  find("undo").onclick = () => store.undo();
  find("redo").onclick = () => store.redo();
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    // A field with text in it has its own history.
    if (isTextField(event.target) && (event.target as HTMLInputElement).value !== "") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
  find("clear").onclick = () => store.set(cleared(store.desk));

  const offer = (id: string, notice: string, write: (puzzle: Puzzle) => string) => {
    find(id).onclick = () =>
      isAside(store.desk)
        ? toast("There is no board to copy.")
        : copy(write(store.desk.puzzle), notice);
  };
  offer("copy", "Copied the puzzle as text.", textOf);
  offer("share", "Copied a link to this puzzle.", linkOf);

  store.watch(
    (desk) => desk,
    (desk) => {
      const { canUndo, canRedo } = store;
      const usable = { undo: canUndo, redo: canRedo, copy: !isAside(desk), share: !isAside(desk) };
      // A button that was truly disabled would drop the keyboard's focus.
      for (const [id, isUsable] of Object.entries(usable))
        find(id).ariaDisabled = String(!isUsable);
    },
  );
}

/** Clearing the clues clears all that belonged to them: the rules, the solution and the title. */
function cleared(desk: Desk): Desk {
  const { puzzle, layer } = desk;
  if (layer === "answers") {
    return hasAnswers(puzzle)
      ? edited(desk, { ...puzzle, answers: puzzle.answers.map(() => 0) })
      : desk;
  }
  if (isBlank(puzzle)) return desk;
  return { ...edited(desk, blankPuzzle(puzzle.size)), cursor: 0, example: undefined };
}

/** The clues alone if they say it all, and otherwise JSON. Both are read back as they were. */
function textOf(puzzle: Puzzle): string {
  const { clues, size } = puzzle;
  if (!isBare(puzzle) || isBlank(puzzle)) return JSON.stringify(savedOf(puzzle));
  return size > CLASSIC_SIZE ? spellRows(clues, size) : spell(clues, size);
}

function linkOf(puzzle: Puzzle): string {
  return new URL(toFragment(savedOf(puzzle)), location.href).href;
}

async function copy(text: string, notice: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(notice);
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    const field = find<HTMLTextAreaElement>("copied");
    Object.assign(field, { value: text, hidden: false }).select();
    field.onblur = () => {
      field.hidden = true;
    };
    field.focus();
    toast("The clipboard is not available, so the text is selected for you to copy.");
  }
}
