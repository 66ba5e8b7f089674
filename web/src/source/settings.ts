/** How to read a source, and the buttons that offer to change it. */

import type { FileOptions, Require, Trouble } from "sudoku-check";
import { button, create, find } from "../dom.ts";

/** The label and an example for each option of the readers that is typed. */
const FIELDS: Record<string, [label: string, example: string]> = {
  size: ["Size", "9, or any"],
  box: ["Boxes", "2x3, or none"],
  variant: ["Variants", "diagonal"],
  regions: ["Regions", "AABBAABB…"],
  symbols: ["Symbols", "0-F"],
  blank: ["Blank", "*"],
  puzzleColumn: ["Puzzle column", "quizzes"],
  solutionColumn: ["Solution column", "solutions"],
  format: ["Format", "csv"],
  encoding: ["Encoding", "one-hot"],
};

export type Chosen = FileOptions & { require: Require };

export class Settings {
  readonly #form = find<HTMLFormElement>("settings");
  readonly #onChange: () => void;
  #budget?: number;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    for (const [name, [label, placeholder]] of Object.entries(FIELDS)) {
      const input = create("input", { type: "text", name, placeholder, autocapitalize: "off" });
      find("setting-fields").append(create("label", { className: "field" }, label, input));
    }
    this.#form.onchange = onChange;
    this.#form.onsubmit = (event) => event.preventDefault();
  }

  get options(): Chosen {
    const text = (name: string) => this.#input(name).value.trim();
    const given = Object.keys(FIELDS).filter(text);
    return {
      // The readers parse each of these from text, and say what is wrong with it.
      ...Object.fromEntries(
        given.map((name) => [name, name === "variant" ? text(name).split(/[\s,]+/) : text(name)]),
      ),
      require: text("require") as Require,
      ignoreUnchecked: this.#input("ignoreUnchecked").checked,
      budget: this.#budget,
    };
  }

  /** What suited one source could misread the next. */
  reset(): void {
    this.#form.reset();
    this.#budget = undefined;
  }

  /** A button for each setting that may settle `trouble`. */
  remedies({ settings }: Trouble): HTMLButtonElement[] {
    return settings.flatMap(({ name, value }) => this.#remedy(name, value) ?? []);
  }

  #remedy(name: string, value: string | null): HTMLButtonElement | undefined {
    const offer = (label: string, change: () => void) =>
      button(label, () => {
        change();
        this.#onChange();
      });
    if (name === "budget") {
      return offer("Search with no limit", () => {
        this.#budget = Number.MAX_SAFE_INTEGER;
      });
    }
    if (name === "ignoreUnchecked") {
      return offer("Ignore them and check the rest", () => {
        this.#input(name).checked = true;
      });
    }
    const label = FIELDS[name]?.[0].toLowerCase();
    if (label === undefined) return undefined;
    if (value !== null) {
      return offer(`Set ${label} to ${value}`, () => {
        this.#input(name).value = value;
      });
    }
    return button(`Set the ${label}…`, () => {
      find<HTMLDetailsElement>("more-settings").open = true;
      this.#input(name).focus();
    });
  }

  #input(name: string): HTMLInputElement {
    return this.#form.elements.namedItem(name) as HTMLInputElement;
  }
}
