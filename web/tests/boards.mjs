/** Boards for the tests. */

export const PROPER =
  "2.3.9.8.1.6.....2.1..2....3...3.29..3.......6..74.6...6....4..5.5.....9.4.9.2.3.8";
/** With a second 2 in its first row. */
export const BROKEN = `${PROPER.slice(0, 5)}2${PROPER.slice(6)}`;

export const SMALL_SOLUTION = "1234341221434321";
export const SMALL = "1..4.4.22.4....1";
/** Its 1s and 2s can swap in four cells. */
export const AMBIGUOUS = "..343412..434321";

/** A full board of side `box` squared, each row a shift of the first. */
export function patterned(box) {
  const size = box * box;
  return Array.from({ length: size * size }, (_, index) => {
    const [row, column] = [Math.floor(index / size), index % size];
    return (((row * box + Math.floor(row / box) + column) % size) + 1).toString(36).toUpperCase();
  }).join("");
}

/** An f-puzzles object with these clues, where `entries` has a solver's values. */
export function fPuzzle(clues, keys = {}, entries = "") {
  const size = Math.sqrt(clues.length);
  const cells = [...clues].map((clue, index) => {
    if (clue !== ".") return { value: Number(clue), given: true };
    return Number(entries[index]) ? { value: Number(entries[index]) } : {};
  });
  const grid = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  return JSON.stringify({ size, grid, ...keys });
}

/** An empty 25×25 board with so many rules that no search of it ends in any time that matters. */
export function hopeless() {
  const size = 25;
  const rules = [
    "antiknight",
    "antiking",
    "nonconsecutive",
    "disjointgroups",
    "diagonal-",
    "diagonal+",
  ];
  const keys = Object.fromEntries(rules.map((rule) => [rule, true]));
  return JSON.stringify({ size, puzzle: ".".repeat(size * size), ...keys });
}
