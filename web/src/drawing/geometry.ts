/** A place or a step, in cells from the top left of the board. A cell is named by its centre. */
export type Point = readonly [x: number, y: number];

export const HALF_CELL = 0.5;

/** The steps to a cell's side neighbours, clockwise from the top. */
export const SIDES: readonly Point[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export function centreOf(row: number, column: number): Point {
  return [column + HALF_CELL, row + HALF_CELL];
}

export function move([x, y]: Point, [right, down]: Point, times = 1): Point {
  return [x + right * times, y + down * times];
}

export function turnRight([right, down]: Point): Point {
  return [-down, right];
}

export function turnLeft([right, down]: Point): Point {
  return [down, -right];
}

/** The step of length 1 from one point towards another, or no step if they are the same. */
export function heading(from: Point, to: Point): Point {
  const step = move(to, from, -1);
  return move([0, 0], step, 1 / (Math.hypot(...step) || 1));
}

export function middleOf(points: readonly Point[]): Point {
  return points.reduce((middle, point) => move(middle, point, 1 / points.length), [0, 0]);
}

export function inReadingOrder(cells: readonly Point[]): Point[] {
  return cells.toSorted(([x, y], [otherX, otherY]) => y - otherY || x - otherX);
}

/** A test of whether a cell is one of `cells`. */
export function among(cells: readonly Point[]): (cell: Point) => boolean {
  const names = new Set(cells.map(String));
  return (cell) => names.has(String(cell));
}

/** The end of a line, and the way that the line leaves it. */
export interface End {
  at: Point;
  inward: Point;
}

/** The first and last ends of a line. One cell makes one end, with no way to leave. */
export function endsOf(line: readonly Point[]): End[] {
  const ways = line.length > 1 ? [line, [...line].reverse()] : [line];
  return ways.flatMap(([at, next]) => (at ? [{ at, inward: heading(at, next ?? at) }] : []));
}

/** A line that starts and stops short of its ends, to leave room for what is drawn there. */
export function trim(line: readonly Point[], atStart: number, atEnd: number): Point[] {
  const [first, last] = endsOf(line);
  if (!first || !last) return [];
  return [
    move(first.at, first.inward, atStart),
    ...line.slice(1, -1),
    move(last.at, last.inward, atEnd),
  ];
}
