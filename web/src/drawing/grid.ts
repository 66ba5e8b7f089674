import type { Layout } from "./layout.ts";
import { element, path } from "./shapes.ts";

const BORDER_WIDTH_FACTOR = 0.016;

/** In cells. It grows with the side, so that borders stand out when the cells are small. */
export function borderWidth(size: number): number {
  return BORDER_WIDTH_FACTOR * Math.sqrt(size);
}

export function drawCellLines({ size }: Layout): SVGElement {
  const lines = Array.from({ length: size - 1 }, (_, index) => index + 1);
  return path("cell-lines", lines.map((at) => `M${at},0V${size}M0,${at}H${size}`).join(""));
}

/** The frame, and the borders between boxes or regions. */
export function drawBorders({ size, areas }: Layout): SVGElement {
  const borders = areas.map((area, index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    const left = x > 0 && area !== areas[index - 1] ? `M${x},${y}v1` : "";
    const top = y > 0 && area !== areas[index - size] ? `M${x},${y}h1` : "";
    return left + top;
  });
  return element("path", {
    class: "borders",
    d: `M0,0H${size}V${size}H0Z${borders.join("")}`,
    "stroke-width": borderWidth(size),
  });
}
