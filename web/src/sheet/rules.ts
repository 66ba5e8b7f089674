/** The rules that the page's own controls can change. */

import { type SavedBoard, save, type Variant } from "sudoku-check";
import { type Sheet, sheetOf, type Wishes } from "./sheet.ts";

export const CLASSIC_SIZE = 9;
export const NO_BOXES = "none";

export interface Toggle {
  label: string;
  variant: Variant;
  fits(sheet: Sheet): boolean;
  isOn(rules: SavedBoard): boolean;
  /** The keys to change. An undefined one is removed. */
  keys(isOn: boolean): SavedBoard;
}

function flags(label: string, variant: Variant, ...names: string[]): Toggle {
  return {
    label,
    variant,
    fits: () => true,
    isOn: (rules) => names.every((name) => rules[name] === true),
    keys: (isOn) => Object.fromEntries(names.map((name) => [name, isOn || undefined])),
  };
}

export const TOGGLES: readonly Toggle[] = [
  flags("Diagonals", "diagonal", "diagonal-", "diagonal+"),
  {
    label: "Windoku",
    variant: "windoku",
    fits: ({ size, rules }) => Number.isInteger(Math.sqrt(size)) && !rules.grid,
    isOn: (rules) => rules.variant?.includes("windoku") ?? false,
    keys: (isOn) => ({ variant: isOn ? ["windoku"] : undefined }),
  },
  flags("Anti-knight", "anti-knight", "antiknight"),
  flags("Anti-king", "anti-king", "antiking"),
];

/** Every shape of box for this side, the usual one first: the squarest, and wide before tall. */
export function boxShapes(size: number): string[] {
  const oddness = (height: number) => Math.abs(height - size / height);
  const shapes = Array.from({ length: size }, (_, height) => height)
    .filter((height) => height > 1 && size % height === 0)
    .sort((one, other) => oddness(one) - oddness(other))
    .map((height) => `${height}x${size / height}`);
  return [...shapes, NO_BOXES];
}

/** The shape of the boxes, or undefined if the board has regions of its own. */
export function boxShapeOf({ size, rules }: Sheet): string | undefined {
  const hasRegions = rules.regions ?? rules.grid?.flat().some((cell) => "region" in cell);
  return rules.box ?? (hasRegions ? undefined : boxShapes(size)[0]);
}

export function blankSheet(size: number): Sheet {
  return sheetOf(save(new Uint8Array(size * size), { box: boxShapes(size)[0] }));
}

/** @throws If the rules do not go together. */
export function withToggle(sheet: Sheet, toggle: Toggle, isOn: boolean): Sheet {
  const others = sheet.wishes.variants.filter((variant) => variant !== toggle.variant);
  const variants = isOn ? [...others, toggle.variant] : others;
  return withRules(sheet, toggle.keys(isOn), { ...sheet.wishes, variants });
}

/** @throws If the rules do not go together. */
export function withBoxes(sheet: Sheet, box: string): Sheet {
  const wishes = { ...sheet.wishes, boxes: { box, size: sheet.size } };
  return withRules(sheet, { box, regions: undefined }, wishes);
}

/** An empty grid of another `size`, with the variants that were set by hand and still fit. */
export function resized({ wishes }: Sheet, size: number): Sheet {
  const isKept = (toggle: Toggle) => wishes.variants.includes(toggle.variant);
  const blank = blankSheet(size);
  const kept = TOGGLES.filter((toggle) => isKept(toggle) && toggle.fits(blank));
  const start = blank.rules.box === NO_BOXES ? withBoxes(blank, NO_BOXES) : blank;
  return kept.reduce((sheet, toggle) => withToggle(sheet, toggle, true), start);
}

function withRules(sheet: Sheet, keys: SavedBoard, wishes: Wishes): Sheet {
  const kept = Object.entries({ ...sheet.rules, ...keys }).filter(([, it]) => it !== undefined);
  return { ...sheet, wishes, rules: save(sheet.clues, { rules: Object.fromEntries(kept) }) };
}

/** Whether a bare line of cells says all there is to say. */
export function isClassic(rules: SavedBoard): boolean {
  return Object.keys(rules).every((key) => key === "size" || key === "puzzle");
}

/** Whether there is nothing yet to judge. A killer has no clues either, but it has cages. */
export function isBlank({ clues, answers, rules, unchecked }: Sheet): boolean {
  const hasValues = clues.some(Boolean) || answers.some(Boolean);
  return !hasValues && isClassic(rules) && unchecked.length === 0;
}
