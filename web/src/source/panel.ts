/** The panel of a source that is more than one good board: its counts, troubles and reports. */

import type { Place, Trouble } from "sudoku-check";
import { deskOf, edited, reread, type Shelf, withShelf } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { button, create, find, setShown, setText } from "../dom.ts";
import { blankPuzzle, CLASSIC_SIZE } from "../puzzle/rules.ts";
import type { Tone } from "../verdict/headline.ts";
import { numeral } from "../words.ts";
import { connectRecords } from "./records.ts";
import { Settings } from "./settings.ts";
import { explain, nextStep, remarkOn, summarise } from "./wording.ts";

export function connectPanel(store: Store): void {
  const settings = new Settings(store);
  const summary = find("source-summary");
  connectRecords(store);
  find("source-close").onclick = () => store.set({ ...store.desk, shelf: undefined });
  find("reread").onclick = () => store.set(reread(store.desk, {}));
  find("reading-stop").onclick = () =>
    store.amend(withShelf(store.desk, { halted: "Stopped, with no verdict." }));
  find("save-csv").onclick = () => saveReport(store.desk.shelf, "csv");
  find("save-report").onclick = () => saveReport(store.desk.shelf, "lines");
  store.watch((desk) => desk.shelf, show);

  function show(shelf?: Shelf): void {
    setShown(find("source"), shelf !== undefined, find("verdict"));
    if (!shelf) return;
    const { source, reading, halted } = shelf;
    const { tone, text } = statusOf(shelf);
    summary.dataset.tone = tone;
    setText(summary, text);
    setText(find("source-name"), source.name);
    setShown(find("reading"), !reading && !halted, summary);
    setShown(find("reread"), halted !== undefined, summary);
    setShown(
      find("reports"),
      !!reading && reading.summary.boards > reading.summary.malformed,
      summary,
    );
    const notes = reading?.errors.map((error) => note(error, shelf)) ?? [];
    if (reading?.unshownErrors) {
      notes.push(
        create("li", {}, `And ${numeral(reading.unshownErrors)} more, in the saved report.`),
      );
    }
    const own = recordNotes(shelf);
    for (const [id, items] of Object.entries({ troubles: notes, "record-trouble": own })) {
      if (find(id).contains(document.activeElement)) summary.focus({ preventScroll: true });
      find(id).replaceChildren(...items);
    }
  }

  function recordNotes(shelf: Shelf): HTMLElement[] {
    const { record, source, draft, isOnGrid } = shelf;
    if (record?.status !== "malformed") {
      const remark = record && remarkOn(record, source.options.require);
      return remark
        ? [create("li", {}, explain({ ...remark, line: null }), ...settings.remedies(remark))]
        : [];
    }
    const item = note(record, shelf);
    // A workbook or a PDF has no text to mend.
    if (!draft && !isOnGrid) item.append(button("Type this board in", typeIn));
    return [item];
  }

  function typeIn(): void {
    const { opening, shelf } = store.desk;
    const blank = withShelf(
      { ...deskOf(blankPuzzle(CLASSIC_SIZE)), opening, shelf },
      { isOnGrid: true },
    );
    store.set(edited(blank, blankPuzzle(CLASSIC_SIZE)));
  }

  function note(trouble: Trouble & Place, { draft }: Shelf): HTMLElement {
    const remedies = settings.remedies(trouble);
    const step = remedies.length > 0 ? "" : ` ${nextStep(trouble, draft !== undefined)}`;
    return create("li", {}, explain(trouble) + step, ...remedies);
  }
}

function statusOf({ source, reading, halted }: Shelf): { tone: Tone; text: string } {
  if (reading) return summarise(reading.summary, source.options.require);
  return halted ? { tone: "doubtful", text: halted } : { tone: "open", text: "Reading…" };
}

function saveReport(shelf: Shelf | undefined, form: "csv" | "lines"): void {
  if (!shelf?.reading) return;
  const href = URL.createObjectURL(shelf.reading[form]);
  const download = `${shelf.source.name} report.${form === "csv" ? "csv" : "jsonl"}`;
  create("a", { href, download }).click();
  URL.revokeObjectURL(href);
}
