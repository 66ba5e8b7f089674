import type { SavedBoard } from "sudoku-check";

/** How a board is divided. */
export interface Layout {
  size: number;
  /** The box or region of each cell in reading order, or null for a cell in none. */
  areas: readonly unknown[];
}

export function readLayout(saved: SavedBoard): Layout {
  const size = saved.size ?? saved.grid?.length ?? Math.round(Math.sqrt(saved.puzzle?.length ?? 1));
  const cells = saved.grid?.flat();
  const areaOf = (index: number) => {
    const own = saved.regions?.[index] ?? cells?.[index]?.region;
    return own === undefined ? boxOf(index, size, saved.box) : own;
  };
  return { size, areas: Array.from({ length: size * size }, (_, index) => areaOf(index)) };
}

/** With no `shape`, boxes are as square as can be, and no taller than wide. A prime side has none. */
function boxOf(index: number, size: number, shape?: string): number | null {
  if (shape === "none") return null;
  let height = shape ? Number.parseInt(shape, 10) : Math.floor(Math.sqrt(size));
  while (size % height !== 0) height -= 1;
  if (height === 1) return null;
  const band = Math.floor(index / size / height);
  const stack = Math.floor((index % size) / (size / height));
  return band * height + stack;
}
