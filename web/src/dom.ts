/** The element of index.html with this `id`. */
export function find<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

/** A new element. Strings become text nodes, so nothing from a file is ever taken for markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return create("button", { type: "button", onclick }, label);
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows or hides `element`. If that takes the keyboard's focus away, `heir` gets it. */
export function setShown(element: HTMLElement, isShown: boolean, heir: HTMLElement): void {
  if (!isShown && element.contains(document.activeElement)) heir.focus({ preventScroll: true });
  element.hidden = !isShown;
}

/** Fills `list` anew only if it would read otherwise, which keeps the focus and spares a reader. */
export function setItems(list: HTMLElement, items: readonly HTMLElement[]): void {
  const text = items.map((item) => item.textContent).join("");
  if (list.textContent !== text) list.replaceChildren(...items);
}

/** Whether keys and pastes at `target` belong to a text field. */
export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, input[type=text]");
}
