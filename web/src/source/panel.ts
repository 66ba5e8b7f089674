import type { FileRecord, Place, Trouble } from "sudoku-check";
import { create, find, setShown, setText } from "../dom.ts";
import { NO_WISHES, type Sheet, sheetOfRecord } from "../sheet/sheet.ts";
import type { Store } from "../sheet/store.ts";
import type { Tone } from "../verdict/headline.ts";
import { causeOf, count, numeral, sentence } from "../words.ts";
import { Background } from "../work/background.ts";
import type { Reading, ReadingProgress, ReadingRequest, ReadingResult } from "./reading.worker.ts";
import { RecordList } from "./records.ts";
import { type Chosen, Settings } from "./settings.ts";
import { explain, remarkOn, summarise } from "./wording.ts";

/** Reads a text or a file. A lone board goes to the grid, and anything else gets this panel. */
export class SourcePanel {
  readonly #worker = new Background<ReadingRequest, ReadingResult, ReadingProgress>(
    () => new Worker(new URL("./reading.worker.ts", import.meta.url), { type: "module" }),
  );
  readonly #settings = new Settings(() => this.#read());
  readonly #records = new RecordList((record) => this.#showRecord(record));
  readonly #summary = find("source-summary");
  readonly #store: Store;
  #source?: { name: string; data: Blob };
  #report?: Blob;
  /** Stepping through a file is one step for the back button. */
  #hasOpenedBoard = false;
  /** The sheet of the chosen record, as it was read. */
  #chosen?: Sheet;
  /** Those that the source was read under. */
  #wishes = NO_WISHES;

  constructor(store: Store) {
    this.#store = store;
    find("source-close").onclick = () => this.close();
    find("reread").onclick = () => this.#read();
    find("save-report").onclick = () => this.#saveReport();
    find("reading-stop").onclick = () => this.#halt("Stopped, with no verdict.");
    addEventListener("hashchange", () => this.close());
    store.watch(() => {
      const { rules, wishes } = store.sheet;
      if (rules !== this.#chosen?.rules) this.#records.unmark();
      if (this.#source && wishes !== this.#wishes) {
        this.#halt("The rules have changed since this was checked.");
      }
    });
  }

  /** Puts a `sheet` on the grid that is from no source. */
  replace(sheet: Sheet): void {
    this.close();
    this.#store.set(sheet, "open");
  }

  open(name: string, data: Blob): void {
    this.#source = { name, data };
    this.#hasOpenedBoard = false;
    this.#settings.reset();
    find("source-name").textContent = name;
    find("source").hidden = false;
    this.#read();
  }

  close(): void {
    this.#worker.stop();
    this.#records.show();
    this.#source = this.#report = undefined;
    setShown(find("source"), false, find("verdict"));
    this.#store.setAside(false);
  }

  #read(): void {
    if (!this.#source) return;
    const { options } = this.#settings;
    const { wishes } = this.#store.sheet;
    this.#wishes = wishes;
    this.#store.setAside(true);
    this.#enter("reading", "open", "Reading…");
    this.#showProgress({ done: 0 });
    this.#worker.run({
      request: { data: this.#source.data, options, wishes },
      onProgress: (progress) => this.#showProgress(progress),
      onDone: (result) => {
        if (!("lone" in result)) this.#showReading(result, options);
        else if (this.#showRecord(result.lone)) this.close();
        else this.#enter("halted", "bad", "No board could be read.");
      },
      onFailure: (cause) => this.#enter("halted", "bad", `No verdict. ${sentence(cause)}`),
    });
  }

  #halt(reason: string): void {
    this.#worker.stop();
    this.#enter("halted", "doubtful", reason);
  }

  #enter(phase: "reading" | "halted" | "done", tone: Tone, text: string): void {
    const summary = this.#summary;
    summary.dataset.tone = tone;
    setText(summary, text);
    setShown(find("reading"), phase === "reading", summary);
    setShown(find("reread"), phase === "halted", summary);
    setShown(find("save-report"), phase === "done", summary);
    setShown(find("troubles"), phase === "done", summary);
    if (phase !== "done") this.#records.show();
  }

  #showProgress({ done, total }: ReadingProgress): void {
    const bar = find<HTMLProgressElement>("reading-progress");
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    const extent = total ? `${numeral(done)} of ${numeral(total)}` : count(done, "board");
    find("reading-count").textContent = extent;
  }

  #showReading(reading: Reading, { require }: Chosen): void {
    const { summary, errors, unshownErrors, lines } = reading;
    const { tone, text } = summarise(summary, require);
    const notes = errors.map((error) => this.#note(error));
    if (unshownErrors > 0) {
      notes.push(create("li", {}, `And ${numeral(unshownErrors)} more, in the saved report.`));
    }
    find("troubles").replaceChildren(...notes);
    this.#report = lines;
    this.#enter("done", tone, text);
    this.#records.show(reading);
  }

  /** Whether the record had a board for the grid. */
  #showRecord(record: FileRecord): boolean {
    const refuse = (trouble: Trouble) => {
      find("record-trouble").replaceChildren(this.#note({ ...trouble, line: record.line }));
      this.#store.setAside(true);
      return false;
    };
    if (record.status === "malformed") return refuse(record);
    const { require, ignoreUnchecked = false } = this.#settings.options;
    const remark = remarkOn(record, require);
    find("record-trouble").replaceChildren(
      ...(remark ? [this.#note({ ...remark, line: null })] : []),
    );
    try {
      this.#chosen = { ...sheetOfRecord(record, ignoreUnchecked), wishes: this.#wishes };
      this.#store.set(this.#chosen, this.#hasOpenedBoard ? "edit" : "open");
    } catch (error) {
      return refuse({ cause: causeOf(error), settings: [] });
    }
    this.#hasOpenedBoard = true;
    return true;
  }

  #note(trouble: Trouble & Place): HTMLElement {
    return create("li", {}, explain(trouble), ...this.#settings.remedies(trouble));
  }

  #saveReport(): void {
    if (!this.#report) return;
    const href = URL.createObjectURL(this.#report);
    create("a", { href, download: "sudoku-report.jsonl" }).click();
    URL.revokeObjectURL(href);
  }
}
