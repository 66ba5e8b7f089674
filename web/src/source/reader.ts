/** Reads the desk's source whenever it has no reading, and puts its records on the grid. */

import type { FileRecord } from "sudoku-check";
import {
  type Desk,
  deskOf,
  type Edit,
  editOf,
  type Shelf,
  type Source,
  withShelf,
} from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";
import { find } from "../dom.ts";
import { type Puzzle, puzzleOfRecord } from "../puzzle/puzzle.ts";
import { causeOf, count, numeral, sentence } from "../words.ts";
import { Background } from "../work/background.ts";
import { draftOf } from "./draft.ts";
import { lengthOf, type Reading, recordsOf } from "./reading.ts";
import type { ReadingProgress, ReadingResult } from "./reading.worker.ts";
import { isAboutSigns } from "./wording.ts";

export function connectReader(store: Store): void {
  const worker = new Background<Source, ReadingResult, ReadingProgress>(
    () => new Worker(new URL("./reading.worker.ts", import.meta.url), { type: "module" }),
  );
  const unread = ({ shelf }: Desk) => (shelf?.reading || shelf?.halted ? undefined : shelf?.source);

  store.watch(unread, (source) => {
    if (!source) return worker.stop();
    const end = async (change: (shelf: Shelf) => Promise<(desk: Desk) => Desk>) => {
      const apply = store.desk.shelf && (await change(store.desk.shelf));
      if (apply && unread(store.desk) === source) store.amend(apply(store.desk));
    };
    const halt = (cause: string) =>
      end(async () => {
        const draft = await draftOf(source.data, { line: null }, true);
        return (desk) => withShelf(desk, { halted: `No verdict. ${sentence(cause)}`, draft });
      });
    showProgress({ done: 0 });
    worker.run({
      request: source,
      onProgress: showProgress,
      onFailure: halt,
      onDone: (result) =>
        end(async (shelf) => {
          if (!("lone" in result)) return choice({ ...shelf, reading: result }, shelf.position);

          const opened = deskOf(puzzleOfRecord(result.lone));
          return () => opened;
        }).catch((error) => halt(causeOf(error))),
    });
  });
}

/** Goes to the record at `position` of the list, as a step that can be undone. */
export async function choose(store: Store, position: number): Promise<void> {
  const { shelf } = store.desk;
  const apply = shelf && (await choice(shelf, position));
  if (apply && store.desk.shelf?.reading === shelf.reading) store.set(apply(store.desk));
}

/** What puts the record at `wanted` on a desk, as the person left it. */
async function choice(shelf: Shelf, wanted: number): Promise<(desk: Desk) => Desk> {
  const { source, reading } = shelf;
  const position = Math.max(0, Math.min(wanted, lengthOf(reading) - 1));
  const [stored] = reading ? await recordsOf(reading, position, position + 1) : [];
  const [record, asRead] = opened(stored, reading);
  const edit = editOf(shelf, record) ?? {};
  const puzzle = rebased(edit, asRead);
  // A file's own error is no reason to push a good record off the screen.
  const errors = source.isPasted || !record ? reading?.errors : [];
  const fault = record?.status === "malformed" ? record : errors?.find((it) => !isAboutSigns(it));
  const draft =
    edit.draft ?? (fault && (await draftOf(source.data, fault, source.isPasted ?? false)));
  const chosen = { reading, position, record, asRead, draft, isOnGrid: puzzle !== undefined };
  return (desk) => {
    if (!puzzle) return withShelf(desk, chosen);
    // All the records of a source are one step for the back button.
    const opening = desk.shelf?.isOnGrid ? desk.opening : Symbol();
    return withShelf({ ...deskOf(puzzle), opening, shelf: desk.shelf }, chosen);
  };
}

/** What the person changed, on the puzzle as it is read now. The file's rules may be others. */
function rebased({ puzzle, from }: Edit, asRead?: Puzzle): Puzzle | undefined {
  if (!puzzle || !from || !asRead || asRead.size !== puzzle.size) return puzzle ?? asRead;
  const keys = Object.keys({ ...from, ...puzzle }) as (keyof Puzzle)[];
  const changes = keys.filter((key) => puzzle[key] !== from[key]).map((key) => [key, puzzle[key]]);
  return { ...asRead, ...Object.fromEntries(changes) };
}

/** A record whose boards cannot share one grid counts as malformed. */
function opened(record?: FileRecord, reading?: Reading): [FileRecord?, Puzzle?] {
  if (!record || record.status === "malformed") return [record];
  try {
    const puzzle = puzzleOfRecord(record);
    // Passes are listed only if no record failed, so such a sign is none's own, and may be any's.
    const isInDoubt = record.passed && reading?.errors.some(isAboutSigns);
    return [record, isInDoubt ? { ...puzzle, unchecked: ["remarks"], sign: "strong" } : puzzle];
  } catch (error) {
    const cause = causeOf(error);
    return [{ ...record, status: "malformed", passed: false, message: cause, cause, settings: [] }];
  }
}

function showProgress({ done, total }: ReadingProgress): void {
  const bar = find<HTMLProgressElement>("reading-progress");
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  const extent = total ? `${numeral(done)} of ${numeral(total)}` : count(done, "board");
  find("reading-count").textContent = extent;
}
