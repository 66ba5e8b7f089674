import { hasAnswers, isBlank, type Puzzle } from "../puzzle/puzzle.ts";
import { all, count, nameOfKey } from "../words.ts";
import { isBarred, type Knowledge } from "./inquiry.ts";

/** Only what is proved is good. A board that merely breaks no rule is still open. */
export type Tone = "good" | "bad" | "doubtful" | "open";

export interface Headline {
  tone: Tone;
  title: string;
  detail: string;
}

const say = (tone: Tone, title: string, detail: string): Headline => ({ tone, title, detail });

export const READING = say("open", "Reading…", "The grid still has your last board.");
export const ASIDE = say("open", "No board to show", "The grid still has your last board.");

/** The one verdict on all that is in the grid. What is wrong or unknown comes before good news. */
export function headlineOf(known: Knowledge): Headline {
  const headline = faultOf(known) ?? newsOf(known);
  const { unchecked } = known.puzzle;
  if (headline.tone !== "good" || unchecked.length === 0) return headline;
  // Nearly every link states its rules in words, and mostly they are the checked ones.
  const tone = unchecked.every((key) => key === "ruleset") ? "good" : "doubtful";
  return say(
    tone,
    headline.title,
    "That is by the rules that were checked, and it may have others.",
  );
}

function faultOf(known: Knowledge): Headline | undefined {
  const { report, searched, wrong } = known;
  const { entries, solution } = report;
  const faults = (violations: readonly unknown[]) =>
    `${count(violations.length, "fault")}, marked on the grid.`;
  if (report.status === "invalid") {
    return say("bad", "Breaks a rule", `The clues have ${faults(report.violations)}`);
  }
  if (searched?.search === "none") {
    return say("bad", "No solution", "The clues break no rule, but the grid cannot be completed.");
  }
  if (entries?.status === "invalid") {
    return say("bad", "An answer breaks a rule", `Your answers have ${faults(entries.violations)}`);
  }
  if (wrong?.length) {
    const clues =
      searched?.search === "unique" ? "The puzzle is sound." : "The clues can be solved.";
    return say(
      "bad",
      count(wrong.length, "wrong answer"),
      `${clues} Take back what is struck through.`,
    );
  }
  if (solution && solution.status !== "solved") {
    return say(
      "bad",
      "Wrong stored solution",
      "The solution that came with it fails where marked.",
    );
  }
  if (isBarred(known)) {
    return say("doubtful", "No verdict", "This puzzle may have rules that cannot be checked.");
  }
  return undefined;
}

function newsOf({ puzzle, report, searched, wrong, pending }: Knowledge): Headline {
  const isUnique = report.status === "solved" || searched?.search === "unique";
  if ((report.entries ?? report).status === "solved" && (isUnique || puzzle.sign === "none")) {
    return say("good", "Solved", "Every cell is filled, and no rule is broken.");
  }
  if (isBlank(puzzle)) return say("open", "An empty grid", "Type the clues, or paste a puzzle.");
  if (wrong && isUnique) {
    return hasAnswers(puzzle)
      ? say("good", "Right so far", "The puzzle has one solution, and all your answers fit it.")
      : say("good", "One solution", "This is a proper puzzle: just one solution fits.");
  }
  if (wrong && searched?.search === "multiple") {
    const sound = hasAnswers(puzzle) ? "Your answers can be completed" : "No rule is broken";
    return say("doubtful", "Several solutions", `${sound}, but the clues leave a choice.`);
  }
  return pending
    ? say("open", "Searching…", "No rule is broken, but there may yet be no way to finish.")
    : say("doubtful", "Undecided", "No rule is broken, but the search ended with no answer.");
}

/** What qualifies the verdict. */
export function notesOf({ puzzle, report, searched, wrong }: Knowledge): string[] {
  const isAmbiguous = searched?.search === "multiple";
  return [
    uncheckedNote(puzzle),
    puzzle.symbols &&
      `The symbols ${puzzle.symbols.join(" to ")} are shown as 1 to ${puzzle.size}.`,
    isAmbiguous && report.entries?.status === "solved" && "The clues allow other solutions too.",
    isAmbiguous && puzzle.sign === "weak" && "By the checked rules, it has several solutions.",
    isAmbiguous && wrong?.length && "With several solutions, other answers could go instead.",
  ].filter((note) => typeof note === "string");
}

export function uncheckedNote({ unchecked }: Pick<Puzzle, "unchecked">): string | undefined {
  return unchecked.length > 0 ? `Not checked: ${all(unchecked.map(nameOfKey))}.` : undefined;
}
