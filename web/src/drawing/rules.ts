import type { SavedBoard } from "sudoku-check";
import {
  type Clue,
  givenPencilMarks,
  negative,
  type Reader,
  under,
  windows,
  withValue,
} from "./clues.ts";
import * as areas from "./marks/areas.ts";
import * as cells from "./marks/cells.ts";
import * as joints from "./marks/joints.ts";
import * as lines from "./marks/lines.ts";
import * as outside from "./marks/outside.ts";
import type { Painter } from "./marks/painter.ts";

/** Where a rule is drawn: below the grid's lines, above them, or in the margin. */
export type Layer = "below" | "above" | "outside";

export interface Rule {
  /** It names the rule in the style sheet and, unless that has a reader, in a saved board. */
  key: string;
  /** What people call it. */
  name: string;
  read?: Reader;
  /** A rule with no drawing is only told in the legend. */
  drawing?: { layer: Layer; paint: Painter };
  legend: string | ((size: number) => string);
}

/** Every rule, in the order of painting: broad marks first, so that fine ones stay in sight. */
export const RULES: readonly Rule[] = [
  {
    key: "window",
    name: "Windoku",
    read: windows,
    drawing: { layer: "below", paint: areas.shadedRegions },
    legend: "No value repeats in a shaded window.",
  },
  {
    key: "extraregion",
    name: "Extra regions",
    drawing: { layer: "below", paint: areas.shadedRegions },
    legend: "No value repeats in a shaded region.",
  },
  {
    key: "clone",
    name: "Clones",
    drawing: { layer: "below", paint: areas.clones },
    legend:
      "Shaded shapes with the same small letter are clones: they hold the same values, cell for cell.",
  },
  {
    key: "columnindexer",
    name: "Column indexers",
    drawing: { layer: "below", paint: cells.indexers("C", [-0.34, 0.33]) },
    legend: "A tinted cell marked C says in which column of its row its own column's number lies.",
  },
  {
    key: "rowindexer",
    name: "Row indexers",
    drawing: { layer: "below", paint: cells.indexers("R", [0.34, -0.33]) },
    legend: "A tinted cell marked R says in which row of its column its own row's number lies.",
  },
  {
    key: "boxindexer",
    name: "Box indexers",
    drawing: { layer: "below", paint: cells.indexers("B", [-0.34, -0.33]) },
    legend:
      "A tinted cell marked B says at which place of its box the number of its own place lies.",
  },
  {
    key: "minimum",
    name: "Minimum cells",
    drawing: { layer: "below", paint: cells.extremes("in") },
    legend: "A cell with chevrons pointing in is lower than the neighbours on those sides.",
  },
  {
    key: "maximum",
    name: "Maximum cells",
    drawing: { layer: "below", paint: cells.extremes("out") },
    legend: "A cell with chevrons pointing out is higher than the neighbours on those sides.",
  },
  {
    key: "renban",
    name: "Renban lines",
    drawing: { layer: "below", paint: lines.plainLines },
    legend: "A broad purple line holds consecutive values, in any order, with no repeat.",
  },
  {
    key: "thermometer",
    name: "Thermometers",
    drawing: { layer: "below", paint: lines.thermometers },
    legend: "Values rise along a solid thermometer, from its bulb.",
  },
  {
    key: "slowthermometer",
    name: "Slow thermometers",
    drawing: { layer: "below", paint: lines.thermometers },
    legend: "Values never fall along a striped thermometer, from its bulb.",
  },
  {
    key: "regionsumline",
    name: "Region sum lines",
    drawing: { layer: "below", paint: lines.overlaidLines("core") },
    legend: "A double blue line has the same sum in each box or region that it passes through.",
  },
  {
    key: "palindrome",
    name: "Palindromes",
    drawing: { layer: "below", paint: lines.palindromes },
    legend: "A line with a bar at each end reads the same both ways.",
  },
  {
    key: "whispers",
    name: "Whispers",
    drawing: { layer: "below", paint: lines.whispers },
    legend: (size) =>
      `Neighbours on a narrow green line differ by at least ${Math.ceil(size / 2)}, or by its number if it has one.`,
  },
  {
    key: "nabner",
    name: "Nabner lines",
    drawing: { layer: "below", paint: lines.plainLines },
    legend: "No two values on a dashed yellow line are equal or consecutive.",
  },
  {
    key: "entropicline",
    name: "Entropic lines",
    drawing: { layer: "below", paint: lines.plainLines },
    legend:
      "Any three cells in a row on a dotted orange line hold a low, a middle and a high value.",
  },
  {
    key: "modularline",
    name: "Modular lines",
    drawing: { layer: "below", paint: lines.plainLines },
    legend:
      "Any three cells in a row on a teal line of dashes and dots leave different remainders when divided by 3.",
  },
  {
    key: "zipperline",
    name: "Zipper lines",
    drawing: { layer: "below", paint: lines.overlaidLines("teeth") },
    legend:
      "On a toothed line, cells equally far from the middle have one sum, which a middle cell equals.",
  },
  {
    key: "odd",
    name: "Odd cells",
    drawing: { layer: "below", paint: cells.oddCircles },
    legend: "A cell with a grey disc is odd.",
  },
  {
    key: "even",
    name: "Even cells",
    drawing: { layer: "below", paint: cells.evenSquares },
    legend: "A cell with a grey square is even.",
  },
  {
    key: "diagonal-",
    name: "Falling diagonal",
    drawing: { layer: "below", paint: areas.fallingDiagonal },
    legend: "No value repeats on the marked diagonal from the top left.",
  },
  {
    key: "diagonal+",
    name: "Rising diagonal",
    drawing: { layer: "below", paint: areas.risingDiagonal },
    legend: "No value repeats on the marked diagonal from the bottom left.",
  },
  {
    key: "betweenline",
    name: "Between lines",
    drawing: { layer: "below", paint: lines.betweenLines },
    legend:
      "Values on a line that joins two circles lie strictly between the values in the circles.",
  },
  {
    key: "lockout",
    name: "Lockout lines",
    drawing: { layer: "below", paint: lines.lockoutLines },
    legend: (size) =>
      `Two joined diamonds differ by at least ${Math.floor(size / 2)}, and the values on their line lie strictly outside them.`,
  },
  {
    key: "doublearrow",
    name: "Double arrows",
    drawing: { layer: "below", paint: lines.doubleArrows },
    legend:
      "Values on a line that joins two double circles add up to the same as those in the circles.",
  },
  {
    key: "arrow",
    name: "Arrows",
    drawing: { layer: "below", paint: lines.arrows },
    legend: "Values along an arrow add up to the number in its circle or pill.",
  },
  {
    key: "killercage",
    name: "Killer cages",
    drawing: { layer: "above", paint: areas.cages },
    legend:
      "Values in a dashed cage do not repeat, and add up to the number in its corner if it has one.",
  },
  {
    key: "pencil-marks",
    name: "Given pencil marks",
    read: givenPencilMarks,
    drawing: { layer: "above", paint: cells.pencilMarks },
    legend: "A cell with small numbers at its foot holds one of them.",
  },
  {
    key: "difference",
    name: "White dots",
    drawing: { layer: "above", paint: joints.dots("white", "1") },
    legend: "Cells joined by a white dot differ by 1, or by the number in it.",
  },
  {
    key: "ratio",
    name: "Black dots",
    drawing: { layer: "above", paint: joints.dots("black", "2") },
    legend:
      "Of two cells joined by a black dot, one is twice the other, or as many times as the dot says.",
  },
  {
    key: "xv",
    name: "X and V",
    drawing: { layer: "above", paint: joints.xvLetters },
    legend: "Cells joined by an X add up to 10, and by a V to 5.",
  },
  {
    key: "quadruple",
    name: "Quadruples",
    drawing: { layer: "above", paint: joints.quadruples },
    legend: "The numbers in a circle on a corner all appear in the cells around it.",
  },
  {
    key: "littlekillersum",
    name: "Little killers",
    read: withValue("littlekillersum"),
    drawing: { layer: "outside", paint: outside.littleKillers },
    legend: "An outside number with an arrow is the sum of that diagonal, where values may repeat.",
  },
  {
    key: "sandwichsum",
    name: "Sandwiches",
    read: withValue("sandwichsum"),
    drawing: { layer: "outside", paint: outside.sandwiches },
    legend: (size) =>
      `An outside number between two bars is the sum of the values between the 1 and the ${size} of its row or column.`,
  },
  {
    key: "xsum",
    name: "X-sums",
    read: withValue("xsum"),
    drawing: { layer: "outside", paint: outside.xSums },
    legend:
      "An outside number in a circle is the sum of the first X values from that side, X being the first of them.",
  },
  {
    key: "skyscraper",
    name: "Skyscrapers",
    read: withValue("skyscraper"),
    drawing: { layer: "outside", paint: outside.skyscrapers },
    legend:
      "An outside number under a roof counts the values, seen from that side, that are higher than all before them.",
  },
  {
    key: "antiknight",
    name: "Anti-knight",
    legend: "Cells a knight's move apart differ.",
  },
  {
    key: "antiking",
    name: "Anti-king",
    legend: "Cells a king's move apart differ.",
  },
  {
    key: "disjointgroups",
    name: "Disjoint groups",
    legend: "Cells with the same place in their boxes or regions differ.",
  },
  {
    key: "nonconsecutive",
    name: "Nonconsecutive",
    legend: "Side neighbours do not differ by 1, unless a dot joins them.",
  },
  {
    key: "negative-xv",
    name: "Every X and V is given",
    read: negative("xv"),
    legend: "Side neighbours with no X or V add up to neither 5 nor 10.",
  },
  {
    key: "negative-ratio",
    name: "Every black dot is given",
    read: negative("ratio"),
    legend:
      "Side neighbours with no dot are in none of the ratios of the black dots, or not 1 to 2 if there are no such dots.",
  },
];

export function rulesInUse(saved: SavedBoard, size: number): (Rule & { clues: Clue[] })[] {
  return RULES.flatMap((rule) => {
    const clues = (rule.read ?? under(rule.key))(saved, size);
    return clues.length > 0 ? [{ ...rule, clues }] : [];
  });
}
