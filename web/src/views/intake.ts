/** The ways in: paste, type, drop, pick, or choose an example. */

import { sheetOfFragment } from "../address.ts";
import { find, isTextField } from "../dom.ts";
import { examples } from "../examples.ts";
import { fragmentOfLink } from "../sheet/fragment.ts";
import { sheetOf } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import type { SourcePanel } from "../source/panel.ts";
import { toast } from "./toast.ts";

export function connectIntake(store: Store, panel: SourcePanel): void {
  connectText(panel);
  connectFiles(panel);

  const menu = find<HTMLSelectElement>("examples");
  const options = examples.map(({ name }, index) => new Option(name, String(index)));
  menu.append(Object.assign(new Option("Examples", ""), { hidden: true }), ...options);
  menu.onchange = () => {
    const { value } = menu;
    const example = examples[Number(value)];
    if (!example) return;
    panel.replace(sheetOf(example.board));
    // It stays chosen, so that the arrow keys go on to the next.
    menu.value = value;
  };
  store.watch(() => {
    menu.value = "";
  });
}

function connectText(panel: SourcePanel): void {
  const form = find<HTMLFormElement>("intake");
  const field = find<HTMLTextAreaElement>("text");
  const read = (text: string) => {
    const fragment = fragmentOfLink(text);
    if (fragment) panel.replace(sheetOfFragment(fragment));
    else if (text.trim() !== "") panel.open("Your text", new Blob([text]));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim() === "") field.focus();
    read(field.value);
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  };
  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const replacesField = field.selectionEnd - field.selectionStart === field.value.length;
    if (!clipboardData || (isTextField(target) && !(target === field && replacesField))) return;
    event.preventDefault();
    field.value = "";
    // A spreadsheet puts a picture of the cells beside their text.
    const [text, file] = [clipboardData.getData("text/plain"), clipboardData.files[0]];
    if (file && (text === "" || text === file.name)) panel.open(file.name, file);
    else read(text);
  });
}

function connectFiles(panel: SourcePanel): void {
  const picker = find<HTMLInputElement>("file");
  find("pick").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) panel.open(file.name, file);
    // Otherwise the same file, once mended, could not be picked again.
    picker.value = "";
  };

  const showDropZone = (isShown: boolean) => document.body.classList.toggle("dropping", isShown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDropZone(true);
  });
  addEventListener("dragleave", () => showDropZone(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showDropZone(false);
    const [file, ...others] = event.dataTransfer?.files ?? [];
    const text = event.dataTransfer?.getData("text/plain");
    if (others.length > 0) toast("Drop one file at a time.");
    else if (file) panel.open(file.name, file);
    else if (text) panel.open("Your text", new Blob([text]));
  });
}
