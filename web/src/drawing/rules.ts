import { givenPencilMarks, negative, type Reader, under, windows, withValue } from "./clues.ts";
import * as areas from "./marks/areas.ts";
import * as cells from "./marks/cells.ts";
import * as joints from "./marks/joints.ts";
import * as lines from "./marks/lines.ts";
import * as outside from "./marks/outside.ts";
import type { Painter } from "./marks/painter.ts";

/** Where a rule is drawn: below the grid's lines, above them, or in the margin. */
export type Layer = "below" | "above" | "outside";

export interface Rule {
  /** Its name in the style sheet and, unless it has a reader, its key in a saved board. */
  name: string;
  read?: Reader;
  /** A rule with no drawing is only told in the legend. */
  drawing?: { layer: Layer; paint: Painter };
  legend: string | ((size: number) => string);
}

/** Every rule, in the order of painting: broad marks first, so that fine ones stay in sight. */
export const RULES: readonly Rule[] = [
  {
    name: "window",
    read: windows,
    drawing: { layer: "below", paint: areas.shadedRegions },
    legend: "No value repeats in a shaded window.",
  },
  {
    name: "extraregion",
    drawing: { layer: "below", paint: areas.shadedRegions },
    legend: "No value repeats in a shaded region.",
  },
  {
    name: "clone",
    drawing: { layer: "below", paint: areas.clones },
    legend:
      "Shaded shapes with the same small letter are clones: they hold the same values, cell for cell.",
  },
  {
    name: "columnindexer",
    drawing: { layer: "below", paint: cells.indexers("C", [-0.34, 0.33]) },
    legend: "A tinted cell marked C says in which column of its row its own column's number lies.",
  },
  {
    name: "rowindexer",
    drawing: { layer: "below", paint: cells.indexers("R", [0.34, -0.33]) },
    legend: "A tinted cell marked R says in which row of its column its own row's number lies.",
  },
  {
    name: "boxindexer",
    drawing: { layer: "below", paint: cells.indexers("B", [-0.34, -0.33]) },
    legend:
      "A tinted cell marked B says at which place of its box the number of its own place lies.",
  },
  {
    name: "minimum",
    drawing: { layer: "below", paint: cells.extremes("in") },
    legend: "A cell with chevrons pointing in is lower than the neighbours on those sides.",
  },
  {
    name: "maximum",
    drawing: { layer: "below", paint: cells.extremes("out") },
    legend: "A cell with chevrons pointing out is higher than the neighbours on those sides.",
  },
  {
    name: "odd",
    drawing: { layer: "below", paint: cells.oddCircles },
    legend: "A cell with a grey disc is odd.",
  },
  {
    name: "even",
    drawing: { layer: "below", paint: cells.evenSquares },
    legend: "A cell with a grey square is even.",
  },
  {
    name: "falling-diagonal",
    read: under("diagonal-"),
    drawing: { layer: "below", paint: areas.fallingDiagonal },
    legend: "No value repeats on the marked diagonal from the top left.",
  },
  {
    name: "rising-diagonal",
    read: under("diagonal+"),
    drawing: { layer: "below", paint: areas.risingDiagonal },
    legend: "No value repeats on the marked diagonal from the bottom left.",
  },
  {
    name: "renban",
    drawing: { layer: "below", paint: lines.plainLines },
    legend: "A broad purple line (renban) holds consecutive values, in any order, with no repeat.",
  },
  {
    name: "thermometer",
    drawing: { layer: "below", paint: lines.thermometers },
    legend: "Values rise along a solid thermometer, from its bulb.",
  },
  {
    name: "slowthermometer",
    drawing: { layer: "below", paint: lines.thermometers },
    legend: "Values never fall along a striped (slow) thermometer, from its bulb.",
  },
  {
    name: "regionsumline",
    drawing: { layer: "below", paint: lines.overlaidLines("core") },
    legend: "A double blue line has the same sum in each box or region that it passes through.",
  },
  {
    name: "palindrome",
    drawing: { layer: "below", paint: lines.palindromes },
    legend: "A line with a bar at each end (palindrome) reads the same both ways.",
  },
  {
    name: "whispers",
    drawing: { layer: "below", paint: lines.whispers },
    legend: (size) =>
      `Neighbours on a narrow green line (whisper) differ by at least ${Math.ceil(size / 2)}, or by its number if it has one.`,
  },
  {
    name: "nabner",
    drawing: { layer: "below", paint: lines.plainLines },
    legend: "No two values on a dashed yellow line (nabner) are equal or consecutive.",
  },
  {
    name: "entropicline",
    drawing: { layer: "below", paint: lines.plainLines },
    legend:
      "Any three cells in a row on a dotted orange line (entropic) hold a low, a middle and a high value.",
  },
  {
    name: "modularline",
    drawing: { layer: "below", paint: lines.plainLines },
    legend:
      "Any three cells in a row on a teal line of dashes and dots (modular) leave different remainders when divided by 3.",
  },
  {
    name: "zipperline",
    drawing: { layer: "below", paint: lines.overlaidLines("teeth") },
    legend:
      "On a toothed line (zipper), cells equally far from the middle have one sum, which a middle cell equals.",
  },
  {
    name: "betweenline",
    drawing: { layer: "below", paint: lines.betweenLines },
    legend:
      "Values on a line that joins two circles lie strictly between the values in the circles.",
  },
  {
    name: "lockout",
    drawing: { layer: "below", paint: lines.lockoutLines },
    legend: (size) =>
      `Two joined diamonds (lockout) differ by at least ${Math.floor(size / 2)}, and the values on their line lie strictly outside them.`,
  },
  {
    name: "doublearrow",
    drawing: { layer: "below", paint: lines.doubleArrows },
    legend:
      "Values on a line that joins two double circles add up to the same as those in the circles.",
  },
  {
    name: "arrow",
    drawing: { layer: "below", paint: lines.arrows },
    legend: "Values along an arrow add up to the number in its circle or pill.",
  },
  {
    name: "killercage",
    drawing: { layer: "above", paint: areas.cages },
    legend:
      "Values in a dashed cage do not repeat, and add up to the number in its corner if it has one.",
  },
  {
    name: "pencil-marks",
    read: givenPencilMarks,
    drawing: { layer: "above", paint: cells.pencilMarks },
    legend: "A cell with small numbers at its foot holds one of them.",
  },
  {
    name: "difference",
    drawing: { layer: "above", paint: joints.dots("white", "1") },
    legend: "Cells joined by a white dot differ by 1, or by the number in it.",
  },
  {
    name: "ratio",
    drawing: { layer: "above", paint: joints.dots("black", "2") },
    legend:
      "Of two cells joined by a black dot, one is twice the other, or as many times as the dot says.",
  },
  {
    name: "xv",
    drawing: { layer: "above", paint: joints.xvLetters },
    legend: "Cells joined by an X add up to 10, and by a V to 5.",
  },
  {
    name: "quadruple",
    drawing: { layer: "above", paint: joints.quadruples },
    legend: "The numbers in a circle on a corner all appear in the cells around it.",
  },
  {
    name: "littlekillersum",
    read: withValue("littlekillersum"),
    drawing: { layer: "outside", paint: outside.littleKillers },
    legend:
      "An outside number with an arrow (little killer) is the sum of that diagonal, where values may repeat.",
  },
  {
    name: "sandwichsum",
    read: withValue("sandwichsum"),
    drawing: { layer: "outside", paint: outside.sandwiches },
    legend: (size) =>
      `An outside number between two bars (sandwich) is the sum of the values between the 1 and the ${size} of its row or column.`,
  },
  {
    name: "xsum",
    read: withValue("xsum"),
    drawing: { layer: "outside", paint: outside.xSums },
    legend:
      "An outside number in a circle (X-sum) is the sum of the first X values from that side, X being the first of them.",
  },
  {
    name: "skyscraper",
    read: withValue("skyscraper"),
    drawing: { layer: "outside", paint: outside.skyscrapers },
    legend:
      "An outside number under a roof (skyscraper) counts the values, seen from that side, that are higher than all before them.",
  },
  {
    name: "antiknight",
    legend: "Cells a knight's move apart differ.",
  },
  {
    name: "antiking",
    legend: "Cells a king's move apart differ.",
  },
  {
    name: "disjointgroups",
    legend: "Cells with the same place in their boxes or regions differ.",
  },
  {
    name: "nonconsecutive",
    legend: "Side neighbours do not differ by 1, unless a dot joins them.",
  },
  {
    name: "negative-xv",
    read: negative("xv"),
    legend: "Side neighbours with no X or V add up to neither 5 nor 10.",
  },
  {
    name: "negative-ratio",
    read: negative("ratio"),
    legend:
      "Side neighbours with no dot are in none of the ratios of the black dots, or not 1 to 2 if there are no such dots.",
  },
];
