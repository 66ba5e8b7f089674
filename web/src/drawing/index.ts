import type { SavedBoard } from "sudoku-check";
import { type Clue, under } from "./clues.ts";
import { borderWidth, drawBorders, drawCellLines } from "./grid.ts";
import { readLayout } from "./layout.ts";
import { Margin } from "./margin.ts";
import { type Layer, RULES, type Rule } from "./rules.ts";
import { element } from "./shapes.ts";
import "./drawing.css";

export interface Drawing {
  /** The grid and its rules, with no digits. One unit is one cell. */
  svg: SVGSVGElement;
  /** How far the picture reaches beyond the board on every side, in cells. */
  margin: number;
  /** A sentence for each kind of rule in use, drawn or not. */
  legend: string[];
}

type RuleInUse = Rule & { clues: readonly Clue[] };

/** Draws a board's grid and rules as a puzzle book would. */
export function drawRules(saved: SavedBoard): Drawing {
  const layout = readLayout(saved);
  const { size } = layout;
  const surround = new Margin(size);
  const rules = rulesInUse(saved, size, surround);
  const margin = Math.max(surround.width, borderWidth(size) / 2);
  const side = size + 2 * margin;
  const viewBox = [-margin, -margin, side, side].join(" ");
  const svg = element("svg", { class: "drawing", viewBox, "aria-hidden": "true" }, [
    ...drawLayer("below", rules, size),
    drawCellLines(layout),
    drawBorders(layout),
    ...drawLayer("above", rules, size),
    ...drawLayer("outside", rules, size),
  ]);
  const legend = rules.map(({ legend }) => (typeof legend === "string" ? legend : legend(size)));
  return { svg, margin, legend };
}

function rulesInUse(saved: SavedBoard, size: number, margin: Margin): RuleInUse[] {
  return RULES.map((rule) => {
    const read = rule.read ?? under(rule.name);
    const clues = read(saved, size);
    const isOutside = rule.drawing?.layer === "outside";
    return { ...rule, clues: isOutside ? clues.map((clue) => margin.place(clue)) : clues };
  }).filter(({ clues }) => clues.length > 0);
}

function drawLayer(layer: Layer, rules: readonly RuleInUse[], size: number): SVGElement[] {
  return rules.flatMap(({ name, drawing, clues }) =>
    drawing?.layer === layer
      ? [element("g", { "data-mark": name }, drawing.paint(clues, size))]
      : [],
  );
}
