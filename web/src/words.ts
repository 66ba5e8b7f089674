import { RULES } from "./drawing/rules.ts";

/** What people call the things that the apps keep under these keys, and that nothing checks. */
const UNCHECKED = new Map([
  ["line", "drawn lines"],
  ["circle", "drawn circles"],
  ["rectangle", "drawn rectangles"],
  ["text", "writing on the grid"],
  ["cage", "drawn cages"],
  ["c", "coloured cells"],
  ["cArray", "coloured cells"],
  ["bgimage", "a background picture"],
  ["drawn overlays", "drawn shapes"],
  ["drawn underlays", "drawn shapes"],
  ["ruleset", "rules in words"],
  ["rules", "rules in words"],
  ["remarks", "rules that the text around it names"],
  ["link", "a link that cannot be read"],
]);

/** The everyday name of what stands under `key`, or else that in quotes. */
export function nameOfKey(key: string): string {
  const [head, field] = key.split(".");
  const rule = RULES.find((it) => it.key === head)?.name.toLowerCase();
  if (rule === undefined) return UNCHECKED.get(key) ?? `“${key}”`;
  if (field === undefined) return rule;
  return `${rule} with ${field === "value" ? "a clue that is no number" : "an unknown setting"}`;
}

export function numeral(number: number): string {
  return number.toLocaleString("en");
}

/** Such as "1 board" or "2,000 boards". */
export function count(number: number, noun: string): string {
  return `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Such as "2, 3 and 9", with each once. */
export function all(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(new Set(items));
}

/** Such as "2, 3 or 9". */
export function either(choices: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
}

/** The library's messages are clauses. A cell's name, such as r1c2, keeps its small letter. */
export function sentence(clause: string): string {
  // A board's own text is quoted too, and may be any letter.
  const name = (key: string) => (key.length > 2 ? nameOfKey(key) : `“${key}”`);
  const quoted = clause.replace(/`([^`]*)`/g, (_, key) => name(key));
  const opened = /^r\d/.test(quoted) ? quoted : quoted.charAt(0).toUpperCase() + quoted.slice(1);
  return opened.endsWith(".") ? opened : `${opened}.`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
