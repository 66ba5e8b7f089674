/** A puzzle as a URL fragment, which browsers never send to a server. */

import type { SavedBoard } from "sudoku-check";

const PREFIX = "#board=";

/** A link from this page, wherever that was served. A full stop or a bracket is no part of it. */
export const LINK = /(?:https?:\/\/[^\s#]{1,2000})?#board=[\w-]*/g;

export function toFragment(board: SavedBoard): string {
  const bytes = new TextEncoder().encode(JSON.stringify({ board }));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @throws If `link`, which may be a fragment alone, is damaged. */
export function fromLink(link: string): SavedBoard {
  try {
    const base64 = link.slice(link.indexOf(PREFIX) + PREFIX.length);
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (symbol) => symbol.charCodeAt(0));
    return migrated(JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)));
  } catch {
    throw new Error("this link is damaged or cut short; ask for it again");
  }
}

/** The first links had these parts beside their board. Their `wishes` are among its rules too. */
interface FirstParts {
  answers?: string;
  stored?: string;
  unchecked?: string[];
  wishes?: unknown;
}

function migrated(parts: { board: SavedBoard } & FirstParts): SavedBoard {
  const { board, answers, stored, unchecked, wishes: _, ...unknown } = parts;
  const saved: SavedBoard = {
    entries: answers,
    solution: stored,
    unchecked,
    sign: unchecked && (unchecked.every((key) => key === "ruleset") ? "none" : "strong"),
    ...board,
  };
  const isSound = (saved.unchecked ?? []).every((key) => typeof key === "string");
  if (!isSound || Object.keys(unknown).length > 0) throw new Error("it has unknown parts");
  return saved;
}
