/** All that is on the page, as one value. Every view is derived from it, so undo restores them all. */

import type { FileOptions, FileRecord, Require } from "sudoku-check";
import { hasAnswers, type Layer, type Puzzle } from "../puzzle/puzzle.ts";
import type { Draft } from "../source/draft.ts";
import type { Reading } from "../source/reading.ts";

export interface Desk {
  readonly puzzle: Puzzle;
  /** What typing enters, and in which cell. */
  readonly layer: Layer;
  readonly cursor: number;
  /** It is the same for all edits of what was opened, which are one step for the back button. */
  readonly opening: symbol;
  /** The name of the example that this is. */
  readonly example?: string;
  /** The address of a picture to type from. */
  readonly picture?: string;
  readonly shelf?: Shelf;
}

/** A text or a file, and how to read it. */
export interface Source {
  readonly name: string;
  readonly data: Blob;
  readonly options: Readonly<FileOptions & { require: Require }>;
  readonly isPasted?: boolean;
}

/** A source that is more than one good board, and how far the person has got with it. */
export interface Shelf {
  readonly source: Source;
  /** With neither of these, it is being read. */
  readonly reading?: Reading;
  readonly halted?: string;
  /** The chosen record, and where it is in the list. */
  readonly record?: FileRecord;
  readonly position: number;
  /** Whether the grid has that record's puzzle, and not the last one from before. */
  readonly isOnGrid?: boolean;
  /** That puzzle as it was read. */
  readonly asRead?: Puzzle;
  /** The text around a fault, for editing. */
  readonly draft?: Draft;
  /** What the person has made of some records, by {@link keyOf}. */
  readonly edits: ReadonlyMap<string, Edit>;
}

/** A puzzle that was made of another, or a text that is being mended. */
export interface Edit {
  readonly puzzle?: Puzzle;
  readonly from?: Puzzle;
  readonly draft?: Draft;
}

export function editOf({ edits }: Shelf, record?: FileRecord): Edit | undefined {
  return edits.get(keyOf(record)) ?? edits.get(unnumbered(keyOf(record)));
}

function unnumbered(key: string): string {
  return key.replace(/^\d+ /, "");
}

/** Other options can give a record's number to another board. */
export function keyOf(record?: FileRecord): string {
  return `${record?.index} ${record?.status === "malformed" ? record.line : record?.board}`;
}

/** A desk with nothing on it but `puzzle`. */
export function deskOf(puzzle: Puzzle): Desk {
  return { puzzle, layer: hasAnswers(puzzle) ? "answers" : "clues", cursor: 0, opening: Symbol() };
}

/** `desk` with a `source` to read. Its puzzle stays, in case the source has none. */
export function withSource(desk: Desk, source: Omit<Source, "options">): Desk {
  const shelf = { source: { ...source, options: { require: "unique" as const } }, position: 0 };
  return { ...desk, picture: undefined, shelf: { ...shelf, edits: new Map() } };
}

/** `desk` with its source to be read anew, after this `change`. */
export function reread(desk: Desk, change: Partial<Source>): Desk {
  if (!desk.shelf) return desk;
  const { source, position, edits } = desk.shelf;
  // Other data has the drafts in it, and may number its records otherwise.
  const puzzles = [...edits].filter(([, { puzzle }]) => puzzle);
  const kept = change.data ? new Map(puzzles.map(([key, it]) => [unnumbered(key), it])) : edits;
  const next = { source: { ...source, ...change }, edits: kept };
  return { ...desk, shelf: { ...next, position: change.options ? 0 : position } };
}

export function withShelf(desk: Desk, change: Partial<Shelf>): Desk {
  return desk.shelf ? { ...desk, shelf: { ...desk.shelf, ...change } } : desk;
}

/** `desk` with an edit of its puzzle. One that is only left over comes back to the fore. */
export function edited(desk: Desk, puzzle: Puzzle): Desk {
  const { shelf } = desk;
  if (puzzle === desk.puzzle) return desk;
  if (!shelf?.isOnGrid) return { ...desk, puzzle, shelf: undefined };
  const edits = new Map(shelf.edits).set(keyOf(shelf.record), { puzzle, from: shelf.asRead });
  return withShelf({ ...desk, puzzle }, { edits });
}

/** Whether the person asked about something else, which the puzzle's verdict must not answer. */
export function isAside({ shelf }: Desk): boolean {
  return shelf !== undefined && !shelf.isOnGrid;
}
