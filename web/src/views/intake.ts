/** The ways in: paste, drop, pick, or choose an example. */

import { type Desk, deskOf, withSource } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { find, isTextField } from "../dom.ts";
import { examples } from "../examples.ts";
import { puzzleOf } from "../puzzle/puzzle.ts";
import { blankPuzzle, CLASSIC_SIZE } from "../puzzle/rules.ts";
import { toast } from "./toast.ts";

const PICTURE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|heic|heif)$/i;

export function openText(store: Store, text: string): void {
  if (text.trim() === "") return;
  store.set(withSource(store.desk, { name: "Your text", data: new Blob([text]), isPasted: true }));
}

function openFile(store: Store, file: File): void {
  const isPicture = file.type.startsWith("image/") || PICTURE_NAME.test(file.name);
  const { desk } = store;
  store.set(isPicture ? deskOfPicture(file) : withSource(desk, { name: file.name, data: file }));
}

/** An empty grid, to type the picture's puzzle into. */
function deskOfPicture(file: File): Desk {
  return { ...deskOf(blankPuzzle(CLASSIC_SIZE)), picture: URL.createObjectURL(file) };
}

export function connectIntake(store: Store): void {
  connectPaste(store);
  connectFiles(store);

  const menu = find<HTMLSelectElement>("examples");
  const options = examples.map(({ name }) => new Option(name));
  menu.append(Object.assign(new Option("Examples", ""), { hidden: true }), ...options);
  menu.onchange = () => {
    const example = examples.find(({ name }) => name === menu.value);
    if (!example) return;
    store.set({ ...deskOf(puzzleOf(example.board)), example: example.name });
    // It stays chosen, so that the arrow keys go on to the next.
    menu.value = example.name;
  };
  store.watch(
    (desk) => desk.puzzle,
    () => {
      menu.value = "";
    },
  );
}

function connectPaste(store: Store): void {
  const field = find<HTMLTextAreaElement>("text");
  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const { shelf } = store.desk;
    // A paste into a part of a file mends that file.
    const mendsFile = shelf?.draft !== undefined && !shelf.source.isPasted;
    const isAll = field.selectionEnd - field.selectionStart === field.value.length;
    const replacesField = target === field && isAll && !mendsFile;
    if (!clipboardData || (isTextField(target) && !replacesField)) return;
    event.preventDefault();
    if (replacesField) field.value = "";
    // A spreadsheet puts a picture of the cells beside their text.
    const [text, file] = [clipboardData.getData("text/plain"), clipboardData.files[0]];
    if (file && (text === "" || text === file.name)) openFile(store, file);
    else openText(store, text);
  });
}

function connectFiles(store: Store): void {
  const picker = find<HTMLInputElement>("file");
  find("pick").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) openFile(store, file);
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
    if (others.length > 0) toast("Drop one file at a time.");
    else if (file) openFile(store, file);
    else openText(store, event.dataTransfer?.getData("text/plain") ?? "");
  });
}
