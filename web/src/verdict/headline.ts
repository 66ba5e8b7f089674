import { isBlank } from "../sheet/rules.ts";
import { isVerdictBarred, PROSE_KEY, type Sheet, unknownKeys } from "../sheet/sheet.ts";
import { count, sentence } from "../words.ts";
import type { Knowledge } from "./inquiry.ts";

/** Only what is proved is good. A board that merely breaks no rule is still open. */
export type Tone = "good" | "bad" | "doubtful" | "open";

export interface Headline {
  tone: Tone;
  title: string;
  detail: string;
}

const say = (tone: Tone, title: string, detail: string): Headline => ({ tone, title, detail });

export const ASIDE = say("open", "No board to show", "The grid still has your last board.");

/** The one plain verdict. Whatever is wrong or unknown comes before any good news. */
export function headlineOf(known: Knowledge): Headline {
  const { sheet, clues, played, storedFaults, wrong } = known;
  if (clues.status === "invalid") {
    return say("bad", "Breaks a rule", `The clues have ${faults(clues.violations)}.`);
  }
  if (played.status === "invalid") {
    return say("bad", "An answer breaks a rule", `Your answers have ${faults(played.violations)}.`);
  }
  if (isVerdictBarred(sheet)) {
    return say("doubtful", "No verdict", "This puzzle may have rules that cannot be checked.");
  }
  if (wrong?.length) {
    return say("bad", count(wrong.length, "wrong answer"), "Take back what is struck through.");
  }
  const puzzle = puzzleHeadline(known);
  if (storedFaults.length > 0 && puzzle.tone !== "bad") {
    return say("bad", "Wrong stored solution", "The solution that came with it does not solve it.");
  }
  if (puzzle.tone === "good" && sheet.unchecked.length > 0) {
    return { ...puzzle, detail: "That is by the rules that were checked, and it may have others." };
  }
  return puzzle;
}

function faults(violations: readonly unknown[]): string {
  return `${count(violations.length, "fault")}, circled on the grid`;
}

function puzzleHeadline({ sheet, played, searched, pending }: Knowledge): Headline {
  if (played.status === "solved") {
    return say("good", "Solved", "Every cell is filled, and no rule is broken.");
  }
  if (isBlank(sheet)) return say("open", "An empty grid", "Type the clues, or paste a puzzle.");
  switch (searched?.search) {
    case "unique":
      return say("good", "One solution", "This is a proper puzzle: just one solution fits.");
    case "multiple":
      return say(
        "doubtful",
        "Several solutions",
        "No rule is broken, but the clues leave a choice.",
      );
    case "none":
      return say("bad", "No solution", "No rule is broken yet, but the grid cannot be completed.");
    default:
      return pending
        ? say("open", "Searching…", "No rule is broken, but it may yet have no solution.")
        : say("doubtful", "Undecided", "No rule is broken, but the search ended with no answer.");
  }
}

/** What qualifies the verdict. */
export function notesOf({ sheet, searched, played, wrong, failure }: Knowledge): string[] {
  const isAmbiguous = searched?.search === "multiple";
  return [
    ...uncheckedNotes(sheet),
    sheet.symbols && `The symbols ${sheet.symbols.join(" to ")} are shown as 1 to ${sheet.size}.`,
    failure && sentence(`the search failed: ${failure}`),
    wrong?.length === 0 && "None of your answers is wrong so far.",
    isAmbiguous && played.status === "solved" && "The clues allow other solutions too.",
    isAmbiguous && wrong?.length && "With several solutions, other answers could go instead.",
  ].filter((note) => typeof note === "string");
}

function uncheckedNotes(sheet: Sheet): (string | false)[] {
  const keys = unknownKeys(sheet);
  return [
    keys.length > 0 && `Not checked: drawings, colours or unknown rules (${keys.join(", ")}).`,
    sheet.unchecked.includes(PROSE_KEY) && "Not checked: any rules that the setter wrote in words.",
  ];
}
