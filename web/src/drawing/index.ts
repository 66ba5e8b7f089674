import type { SavedBoard } from "sudoku-check";
import { under } from "./clues.ts";
import { middleOf } from "./geometry.ts";
import { borderWidth, drawBorders, drawCellLines } from "./grid.ts";
import { readLayout } from "./layout.ts";
import { Margin } from "./margin.ts";
import { Lanes, Spots } from "./room.ts";
import { type Layer, rulesInUse } from "./rules.ts";
import { element } from "./shapes.ts";
import "./drawing.css";

/** The grid and its rules, with no digits. One unit is one cell. */
export interface Drawing {
  /** What the digits and the marks of a verdict lie on. */
  below: SVGSVGElement;
  /** The small clues, which nothing may cover. */
  above: SVGSVGElement;
  /** How far the picture reaches beyond the board on every side, in cells. */
  margin: number;
}

/** Draws a board's grid and rules as a puzzle book would. */
export function drawRules(saved: SavedBoard): Drawing {
  const layout = readLayout(saved);
  const { size } = layout;
  const [surround, lanes] = [new Margin(size), new Lanes()];
  // A quadruple has only one place, so the others make room for it.
  const spots = new Spots(under("quadruple")(saved, size).map(({ cells }) => middleOf(cells)));
  const rules = rulesInUse(saved, size);
  const draw = (layer: Layer) =>
    rules.flatMap(({ key, drawing, clues }) => {
      if (drawing?.layer !== layer) return [];
      const placed = layer === "outside" ? clues.map((clue) => surround.place(clue)) : clues;
      const transform = `translate(${lanes.take(clues.flatMap(({ lines }) => lines))})`;
      return [element("g", { "data-mark": key, transform }, drawing.paint(placed, size, spots))];
    });
  const below = [...draw("below"), drawCellLines(layout), drawBorders(layout)];
  const above = [...draw("above"), ...draw("outside")];
  const margin = Math.max(surround.width, borderWidth(size) / 2);
  const viewBox = [-margin, -margin, size + 2 * margin, size + 2 * margin].join(" ");
  const svg = (layer: Layer, parts: SVGElement[]) =>
    element("svg", { class: `drawing ${layer}`, viewBox, "aria-hidden": "true" }, parts);
  return { below: svg("below", below), above: svg("above", above), margin };
}
