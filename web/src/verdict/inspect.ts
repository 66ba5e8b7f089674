import { check, type Report, type Violation } from "sudoku-check";
import { cellsWhere, nameOf } from "../sheet/notation.ts";
import { filled, type Sheet } from "../sheet/sheet.ts";

/** What is known without search, and so at every keystroke. */
export interface Inspection {
  clues: Report;
  /** The clues with the answers. */
  played: Report;
  /** What is wrong with the stored solution, if there is one. */
  storedFaults: Pick<Violation, "message" | "cells" | "unit_cells">[];
}

export function inspect(sheet: Sheet): Inspection {
  const { clues, rules } = sheet;
  return {
    clues: check(clues, { rules }),
    played: check(filled(sheet), { rules }),
    storedFaults: storedFaults(sheet),
  };
}

function storedFaults({ size, clues, rules, stored }: Sheet): Inspection["storedFaults"] {
  if (!stored) return [];
  const blanks = cellsWhere(size, (index) => stored[index] === 0);
  const changed = cellsWhere(
    size,
    (index) => clues[index] !== 0 && stored[index] !== 0 && clues[index] !== stored[index],
  );
  return [
    ...changed.map((cell) => ({
      message: `the clue at ${nameOf(cell)} is changed`,
      cells: [cell],
    })),
    ...check(stored, { rules }).violations,
    ...(blanks.length > 0 ? [{ message: "some cells are blank", cells: blanks }] : []),
  ];
}
