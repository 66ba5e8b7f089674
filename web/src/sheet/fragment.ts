/** A sheet as a URL fragment, which browsers never send to a server. */

import { save, values } from "sudoku-check";
import { spell } from "./notation.ts";
import { hasAnswers, NO_WISHES, type Sheet, sheetOf, withAnswers } from "./sheet.ts";

const PREFIX = "#board=";

/** Whoever opens the link decides anew whether to ignore unchecked rules. */
export function toFragment(sheet: Sheet): string {
  const { size, rules, wishes, clues, answers, stored, unchecked } = sheet;
  const json = JSON.stringify({
    board: save(clues, { rules }),
    wishes: wishes === NO_WISHES ? undefined : wishes,
    answers: hasAnswers(sheet) ? spell(answers, size) : undefined,
    stored: stored && spell(stored, size),
    unchecked: unchecked.length > 0 ? unchecked : undefined,
  });
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
  const base64 = btoa(bytes.join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The fragment of `text`, if that is a link from this page, wherever it was served. */
export function fragmentOfLink(text: string): string | undefined {
  return text.trim().match(new RegExp(`^https?://\\S*(${PREFIX}\\S*)$`))?.[1];
}

/** @throws If the fragment is damaged. */
export function fromFragment(fragment: string): Sheet {
  if (!fragment.startsWith(PREFIX)) throw new Error("it holds no board");
  const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (symbol) => symbol.charCodeAt(0));
  const json = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  const {
    board,
    wishes = NO_WISHES,
    answers,
    stored,
    unchecked = [],
    ...unknown
  } = JSON.parse(json);
  const isKeys = Array.isArray(unchecked) && unchecked.every((key) => typeof key === "string");
  if (!isKeys || !Array.isArray(wishes.variants) || Object.keys(unknown).length > 0)
    throw new Error("it has unknown parts");
  const sheet = sheetOf(board);
  const cellsOf = (text: string) => {
    const cells = values(text);
    if (cells.length !== sheet.clues.length) throw new Error("its boards differ in size");
    return cells;
  };
  return {
    ...(answers === undefined ? sheet : withAnswers(sheet, cellsOf(answers))),
    stored: stored === undefined ? undefined : cellsOf(stored),
    unchecked,
    wishes,
  };
}
