/** How to read a source, and the buttons that offer to change it. */

import type { Trouble } from "sudoku-check";
import { reread, type Source } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { button, create, find } from "../dom.ts";
import { boxShapes, SIZES } from "../puzzle/rules.ts";

interface Field {
  label: string;
  /** What to type, or else each value with its words. */
  example?: string;
  choices?: Record<string, string>;
}

const times = (shape: string): [string, string] => [shape, shape.replace("x", " × ")];

/** By the name of each option of the readers. */
const FIELDS: Record<string, Field> = {
  size: {
    label: "Size of the grids",
    choices: { any: "mixed", ...Object.fromEntries(SIZES.map((it) => [it, `${it} × ${it}`])) },
  },
  box: {
    label: "Shape of the boxes",
    choices: { ...Object.fromEntries(SIZES.flatMap(boxShapes).map(times)), none: "no boxes" },
  },
  regions: { label: "Jigsaw regions, a letter for each cell", example: "AABBAABB…" },
  symbols: { label: "First and last symbol", example: "0-F" },
  blank: { label: "Symbol of an empty cell", example: "*" },
  puzzleColumn: { label: "Column with the puzzles", example: "Its heading or number" },
  solutionColumn: { label: "Column with the solutions", example: "Its heading, or none" },
  solutions: { label: "Answer key", choices: { none: "not matched to the puzzles" } },
  format: {
    label: "Layout",
    choices: {
      lines: "one puzzle a line",
      grid: "grids",
      csv: "a table",
      json: "JSON",
      xml: "XML",
    },
  },
  encoding: {
    label: "Letters saved as",
    choices: {
      "utf-16": "Unicode (UTF-16)",
      "windows-1252": "Western (Windows)",
      shift_jis: "Japanese",
    },
  },
};

const VARIANTS: Record<string, string> = {
  diagonal: "Both diagonals",
  windoku: "Windoku windows",
  "anti-knight": "Knight's move",
  "anti-king": "King's move",
};

export class Settings {
  readonly #form = find<HTMLFormElement>("settings");
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    for (const [value, label] of Object.entries(VARIANTS)) {
      const input = create("input", { type: "checkbox", name: "variant", value });
      find("setting-variants").append(create("label", { className: "choice" }, input, label));
    }
    for (const [name, { label, example, choices }] of Object.entries(FIELDS)) {
      const options = Object.entries({ ...choices }).map(
        ([value, text]) => new Option(text, value),
      );
      const input = choices
        ? create("select", { name }, new Option("as found", ""), ...options)
        : create("input", { type: "text", name, placeholder: example, autocapitalize: "off" });
      find("setting-fields").append(create("label", { className: "stacked" }, label, input));
    }
    this.#form.onchange = () => this.#change(this.#entered());
    this.#form.onsubmit = (event) => event.preventDefault();
    store.watch(
      (desk) => desk.shelf?.source.options,
      (options) => this.#show({ ...options }),
    );
  }

  /** A button for each setting that may settle `trouble`. */
  remedies({ settings }: Trouble): HTMLButtonElement[] {
    return settings.flatMap(({ name, value }) => this.#remedy(name, value) ?? []);
  }

  #remedy(name: string, value: string | null): HTMLButtonElement | undefined {
    const offer = (label: string, change: object) => button(label, () => this.#change(change));
    const chosen = [this.#store.desk.shelf?.source.options.variant ?? []].flat();
    if (name === "budget")
      return offer("Search with no limit", { budget: Number.POSITIVE_INFINITY });
    if (name === "ignoreUnchecked")
      return offer("Ignore them and check the rest", { [name]: true });
    if (name === "variant" && value !== null) {
      const label = `Apply to every board: ${VARIANTS[value]?.toLowerCase()}`;
      return offer(label, { variant: [...chosen, value] });
    }
    const field = FIELDS[name];
    if (!field) return undefined;
    if (value !== null) {
      const words = field.choices?.[value] ?? (name === "regions" ? "this grid" : value);
      return offer(`${field.label}: ${words}`, { [name]: value });
    }
    return button(`${field.label}…`, () => {
      find<HTMLDetailsElement>("more-settings").open = true;
      (this.#form.elements.namedItem(name) as HTMLElement).focus();
    });
  }

  #change(change: object): void {
    const options = { ...this.#store.desk.shelf?.source.options, ...change } as Source["options"];
    this.#store.set(reread(this.#store.desk, { options }));
  }

  /** The readers parse each of these from text, and say what is wrong with it. */
  #entered(): object {
    const data = new FormData(this.#form);
    const text = (name: string) => [name, String(data.get(name)).trim() || undefined];
    return {
      ...Object.fromEntries(["require", ...Object.keys(FIELDS)].map(text)),
      variant: data.getAll("variant"),
      ignoreUnchecked: data.has("ignoreUnchecked"),
    };
  }

  #show(options: Record<string, unknown>): void {
    for (const input of this.#form.querySelectorAll<HTMLInputElement>("input, select")) {
      const value = options[input.name] ?? "";
      if (input.type === "checkbox") {
        input.checked = value === true || (Array.isArray(value) && value.includes(input.value));
        continue;
      }
      input.value = String(value);
      // A remedy may have set a value that the list lacks.
      if (input.value !== String(value) && value !== "") {
        input.append(new Option(String(value), String(value), false, true));
      }
    }
  }
}
