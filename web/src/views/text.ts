/** The text field. It takes a new puzzle, or holds a text that failed, with its fault marked. */

import { keyOf, reread, withShelf } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { create, find } from "../dom.ts";
import { type Draft, mended } from "../source/draft.ts";
import { openText } from "./intake.ts";

const EDITED = " (edited)";

export function connectText(store: Store): void {
  const form = find<HTMLFormElement>("intake");
  const field = find<HTMLTextAreaElement>("text");

  form.onsubmit = (event) => {
    event.preventDefault();
    const [{ shelf }, text] = [store.desk, field.value];
    if (text.trim() === "") field.focus();
    field.value = "";
    if (!shelf?.draft) return openText(store, text);
    const { name, isPasted } = shelf.source;
    const data = mended(
      { ...shelf.draft, text },
      ...[...shelf.edits.values()].flatMap((it) => it.draft ?? []),
    );
    store.set(
      reread(store.desk, { data, name: isPasted || name.endsWith(EDITED) ? name : name + EDITED }),
    );
  };
  field.onkeydown = (event) => {
    // In a text of several lines, Enter makes another.
    const isMultiline = field.value.trim().includes("\n") && !(event.ctrlKey || event.metaKey);
    if (event.key !== "Enter" || event.shiftKey || isMultiline) return;
    event.preventDefault();
    form.requestSubmit();
  };
  field.oninput = () => {
    const { shelf } = store.desk;
    if (!shelf?.draft) return;
    const draft = { ...shelf.draft, text: field.value, fault: undefined };
    const edits = new Map(shelf.edits).set(keyOf(shelf.record), { draft });
    store.amend(withShelf(store.desk, { draft, edits }));
  };

  /** What was being typed when a draft took the field. */
  let unsent = "";
  store.watch(
    (desk) => desk.shelf?.draft,
    (draft) => {
      if (!form.classList.contains("mending")) unsent = field.value;
      form.classList.toggle("mending", draft !== undefined);
      if (field.value !== (draft?.text ?? unsent)) field.value = draft?.text ?? unsent;
      markFault(field, draft);
    },
  );
}

/** A field cannot mark a part of its text, so a copy that can lies behind it. */
function markFault(field: HTMLTextAreaElement, draft?: Draft): void {
  const { text = "", fault } = draft ?? {};
  const [start, end] = fault ?? [0, 0];
  const mark = create("mark", {}, text.slice(start, end));
  const copy = find("text-copy");
  copy.replaceChildren(text.slice(0, start), fault ? mark : "", text.slice(end), "\n");
  if (!fault) return;
  field.setSelectionRange(start, start);
  find("editor").scrollTop = mark.offsetTop - find("editor").clientHeight / 2;
}
