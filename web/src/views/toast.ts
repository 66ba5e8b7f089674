import { find } from "../dom.ts";

const element = find("toast");

/** Says `text` until the person next presses something, so nobody has to read against a clock. */
export function toast(text: string): void {
  element.textContent = text;
}

for (const type of ["pointerdown", "keydown", "popstate"]) {
  addEventListener(type, () => toast(""), { capture: true });
}
