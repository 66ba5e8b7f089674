/** A row and a column, from 0. */
export type Cell = [row: number, column: number];

/** A value from 1 or its symbol. `0`, `"."`, `""` and `null` are blanks. */
export type Token = number | string | null;

/** A string, rows of cells, or all the cells in one array. */
export type Values = string | ArrayLike<Token> | readonly (string | ArrayLike<Token>)[];

export type Board = Values | SavedBoard;

/**
 * A board with its rules, as JSON that the command reads too. Its clues are in `puzzle`, or in an
 * f-puzzles `grid`. Any other key is a rule of f-puzzles, such as `thermometer`, or the game's own.
 */
export interface SavedBoard {
  size?: number;
  puzzle?: string;
  grid?: readonly (readonly Readonly<Record<string, unknown>>[])[];
  box?: string;
  regions?: string | readonly (number | string)[];
  variant?: string | readonly string[];
  cages?: readonly { sum: number; cells: readonly (string | readonly number[])[] }[];
  /** A stored solution, which must be right for the board to pass. */
  solution?: Values;
  /** A player's values, with the clues or without. They must break no rule. */
  entries?: Values;
  /** The keys and words that are signs of rules which are not checked. */
  unchecked?: readonly string[];
  /** A strong sign, the default, leaves no verdict. A weak one leaves none on several solutions. */
  sign?: "strong" | "weak" | "none";
  readonly [rule: string]: unknown;
}

export type Variant = "diagonal" | "windoku" | "anti-knight" | "anti-king";
export type Require = "valid" | "solved" | "solvable" | "unique" | "minimal";
export type Status = "solved" | "incomplete" | "invalid";

export interface ClassicOptions {
  /** The rows and columns of a box, such as `"3x2"`, or `"none"`. */
  box?: string;
}

export interface RuleOptions extends ClassicOptions {
  variant?: Variant | readonly Variant[];
  /** Jigsaw regions in place of boxes, with one character for each cell. */
  regions?: string;
  /** Any other rules, as a saved board has them. A cell is `"r1c1"`, or `[0, 0]`. */
  rules?: SavedBoard;
  /** Give a verdict though there are signs of rules that are not checked. */
  ignoreUnchecked?: boolean;
}

export interface SearchOptions {
  /** The cap on search work for each board. `Infinity` lifts it. */
  budget?: number;
}

export interface CheckOptions extends RuleOptions, SearchOptions {
  /** What a board must be to pass. By default `"valid"`, which does not mean solvable. */
  require?: Require;
  /** Search further: for the suspects of a board with no solution, and for wrong entries. */
  explain?: boolean;
}

export interface ReadOptions extends Omit<RuleOptions, "rules"> {
  size?: number | "any";
  /** The symbols of the values, such as `"0-F"`. */
  symbols?: string;
  blank?: string;
  /** A name such as `"csv"` or `"json"`. Any other is an error that lists them all. */
  format?: string;
  encoding?: string;
  puzzleColumn?: string;
  solutionColumn?: string;
  /** `"none"` pairs no puzzle with a solution that stands apart from it. */
  solutions?: "none";
}

export interface Violation {
  kind: "duplicate" | "cage_sum" | "clue_changed" | "rule";
  /** The cells at fault, in reading order. */
  cells: Cell[];
  /** What is wrong, as a sentence. */
  message: string;
  value?: number;
  unit?: string;
  /** All the cells of the row, the cage or any other unit. */
  unit_cells?: Cell[];
  /** The f-puzzles key of a broken rule. */
  rule?: string;
  /** Which unit or constraint of its kind it is, from 1. */
  number?: number;
  sum?: number;
}

export interface Clue {
  cell: Cell;
  value: number;
}

/** A stored solution, or a solver's entries together with the clues. */
export interface Filled {
  board: string;
  status: Status;
  violations: Violation[];
  /** With `explain`, its wrong cells. */
  mistakes?: Cell[] | null;
}

/** The fields of the command's JSON. A list of evidence is null if the budget ran out first. */
export interface Report {
  size: number;
  /** `.` for a blank, then `1` to `9` and `A` to `Z`. Above 35×35, numbers set apart by spaces. */
  board: string;
  status: Status;
  passed: boolean;
  violations: Violation[];
  search?: "none" | "unique" | "multiple" | "undecided";
  /** The solutions that were found: none, one or two. */
  witnesses?: string[];
  distinguishing_clue?: Clue;
  redundant?: Cell[];
  reason?: string;
  suspects?: Cell[] | null;
  conflict?: Cell[] | null;
  fixes?: Clue[] | null;
  solution?: Filled;
  entries?: Filled;
  /** The keys and words that are signs of rules which were not checked. */
  unchecked?: string[];
  hint?: string;
}

export interface Grade {
  verdict: "bad_puzzle" | "no_answer" | "clue_changed" | "invalid" | "incomplete" | "correct";
  passed: boolean;
  violations: Violation[];
  answer?: string;
  /** Where the answer was: alone, in an `<answer>` block, among words, or in the reasoning. */
  found?: "field" | "tag" | "text" | "reasoning";
  /** The answer was compared with the stored solution, since some rules are not checked. */
  judged?: "stored";
  /** Why the puzzle is malformed, if it is. */
  message?: string;
  blanks: number;
  filled: number;
  conflicts: number;
  /** The keys and words that are signs of rules which were not checked. */
  unchecked?: string[];
}

/** Why something could not be read, with no word of the command's flags. */
export interface Trouble {
  cause: string;
  /** What to do, if no option would help. */
  advice?: string;
  /** The options that would likely settle it, each by its name in {@link ReadOptions}. */
  settings: { name: string; value: string | null }[];
}

export interface Place {
  /** From 1. Binary formats have none. */
  line: number | null;
  column?: number;
  page?: number;
  /** Where there are no lines, the place in words, such as `"Sheet1!B4"`. */
  place?: string;
}

/** The report of a board in a file. Its `settings` are those of its `hint`. */
export interface BoardRecord extends Report, Partial<Pick<Trouble, "settings">> {
  saved: SavedBoard;
  /** For a book's solution, the `index` of its puzzle, and of another that it does solve. */
  solves?: { index: number };
  fits?: { index: number };
  /** That other puzzle by its title and its place. */
  fits_name?: string;
  /** The first symbol and the last, if they are not just 1 and the side. The report uses numbers. */
  symbols?: [first: string, last: string];
}

/** A record of a file: a board with its report, or something that should have been one. */
export type FileRecord = Place & { index: number; title?: string } & (
    | BoardRecord
    | ({ status: "malformed"; passed: false; message: string } & Trouble)
  );

export interface FileReport {
  /** Those that failed, or with `all`, every one. */
  records: FileRecord[];
  /** Why there is no full verdict. */
  errors: (Place & Trouble)[];
  summary: {
    schema: 1;
    complete: boolean;
    boards: number;
    passed: number;
    failed: number;
    malformed: number;
    paired: number;
    passed_over: number;
    unchecked: number;
  };
}

export interface FileOptions extends ReadOptions, Omit<CheckOptions, "rules"> {
  /** Report the records that pass too. */
  all?: boolean;
  /** Hears how many records have been read so far. */
  onProgress?: (records: number) => void;
  /** Takes each record in place of `records`, so that they need not all be held. */
  onRecord?: (record: FileRecord) => void;
}
