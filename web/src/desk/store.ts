import type { Desk } from "./desk.ts";

/** The desk and its one history. Desks share all that a change left alone, so none is dropped. */
export class Store {
  #desk: Desk;
  #past: Desk[] = [];
  #future: Desk[] = [];
  readonly #listeners: (() => void)[] = [];

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  get desk(): Desk {
    return this.#desk;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` now, and whenever the `part` of the desk is another. */
  watch<Part>(part: (desk: Desk) => Part, listener: (part: Part) => void): void {
    let last = part(this.#desk);
    this.#listeners.push(() => {
      const now = part(this.#desk);
      if (now === last) return;
      last = now;
      listener(now);
    });
    listener(last);
  }

  /** Makes a change that can be undone. */
  set(desk: Desk): void {
    if (desk === this.#desk) return;
    this.#past.push(this.#desk);
    this.#future = [];
    this.amend(desk);
  }

  /** Makes a change that is no step of its own, as when the cursor moves or a reading ends. */
  amend(desk: Desk): void {
    this.#desk = desk;
    for (const listener of this.#listeners) listener();
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Desk[], to: Desk[]): void {
    const desk = from.pop();
    if (!desk) return;
    to.push(this.#desk);
    this.amend(desk);
  }
}
