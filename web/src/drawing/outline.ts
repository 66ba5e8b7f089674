import { among, HALF_CELL, move, type Point, SIDES, turnLeft, turnRight } from "./geometry.ts";

interface Corner {
  at: Point;
  before: Point;
  after: Point;
  isConvex: boolean;
}

/**
 * Path data for the border of `cells`, drawn `inset` within them, with rounded corners. Holes and
 * separate pieces each get a closed loop, so the path can be filled, and its dashes run evenly.
 */
export function outline(cells: readonly Point[], inset: number, radius: number): string {
  return loopsAround(cells, inset)
    .map((corners) => `M${corners.map((corner) => rounded(corner, radius)).join("L")}Z`)
    .join("");
}

function rounded({ at, before, after, isConvex }: Corner, radius: number): string {
  const arc = `A${radius},${radius} 0 0 ${Number(isConvex)}`;
  return `${move(at, before, -radius)}${arc} ${move(at, after, radius)}`;
}

function loopsAround(cells: readonly Point[], inset: number): Corner[][] {
  const isInside = among(cells);
  const walked = new Set<string>();

  /** Follows the border from one side of a cell, with the inside on the right hand. */
  function walk(cell: Point, outward: Point): Corner[] {
    const corners: Corner[] = [];
    while (!walked.has(`${cell} ${outward}`)) {
      walked.add(`${cell} ${outward}`);
      const before = turnRight(outward);
      const ahead = move(cell, before);
      const edge = move(cell, outward, HALF_CELL - inset);
      if (!isInside(ahead)) {
        const at = move(edge, before, HALF_CELL - inset);
        corners.push({ at, before, after: turnRight(before), isConvex: true });
        outward = before;
      } else if (isInside(move(ahead, outward))) {
        const at = move(edge, before, HALF_CELL + inset);
        corners.push({ at, before, after: outward, isConvex: false });
        cell = move(ahead, outward);
        outward = turnLeft(outward);
      } else {
        cell = ahead;
      }
    }
    return corners;
  }

  const openSides = (cell: Point) => SIDES.filter((side) => !isInside(move(cell, side)));
  return cells
    .flatMap((cell) => openSides(cell).map((side) => walk(cell, side)))
    .filter((corners) => corners.length > 0);
}
