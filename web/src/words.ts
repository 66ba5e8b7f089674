export function numeral(number: number): string {
  return number.toLocaleString("en");
}

/** Such as "1 board" or "2,000 boards". */
export function count(number: number, noun: string): string {
  return `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Such as "2, 3 or 9". */
export function either(choices: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
}

/** The library's messages are clauses. A cell's name, such as r1c2, keeps its small letter. */
export function sentence(clause: string): string {
  const quoted = clause.replace(/`([^`]*)`/g, "“$1”");
  const opened = /^r\d/.test(quoted) ? quoted : quoted.charAt(0).toUpperCase() + quoted.slice(1);
  return opened.endsWith(".") ? opened : `${opened}.`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
