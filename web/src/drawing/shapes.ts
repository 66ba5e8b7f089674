import { move, type Point, turnRight } from "./geometry.ts";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Text is set at an ordinary size and scaled, since browsers set tiny fonts badly. */
const FONT_SIZE = 32;

export function element<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number>>,
  children: readonly SVGElement[] = [],
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS(SVG_NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.appendChild(child);
  return made;
}

export function path(look: string, data: string): SVGElement {
  return element("path", { class: look, d: data });
}

/** A line through `points`. With only one, its round cap still shows as a spot. */
export function polyline(look: string, points: readonly Point[]): SVGElement {
  return path(look, points.length > 0 ? `M${points.join("L")}h0` : "");
}

export function polygon(look: string, points: readonly Point[]): SVGElement {
  return path(look, `M${points.join("L")}Z`);
}

export function circle(look: string, [cx, cy]: Point, radius: number): SVGElement {
  return element("circle", { class: look, cx, cy, r: radius });
}

export function rectangle(look: string, [x, y]: Point, width: number, height = width): SVGElement {
  return element("rect", { class: look, x: x - width / 2, y: y - height / 2, width, height });
}

/** A line across `direction`, reaching as far on either side of `at`. */
export function crossbar(look: string, at: Point, direction: Point, reach: number): SVGElement {
  const across = turnRight(direction);
  return polyline(look, [move(at, across, -reach), move(at, across, reach)]);
}

/** An open arrowhead that points along `direction`. */
export function chevron(tip: Point, direction: Point, depth: number, reach = depth): SVGElement {
  const base = move(tip, direction, -depth);
  const across = turnRight(direction);
  return polyline("fine", [move(base, across, -reach), tip, move(base, across, reach)]);
}

export function label(look: string, at: Point, height: number, text: string): SVGElement {
  const transform = `translate(${at}) scale(${height / FONT_SIZE})`;
  const made = element("text", { class: look, transform, "font-size": FONT_SIZE });
  made.textContent = text;
  return made;
}

/** A digit's width as a part of the font's size: a little generous, to suit any font. */
const CHARACTER_WIDTH = 0.65;

export function textWidth(text: string, height: number): number {
  return text.length * height * CHARACTER_WIDTH;
}

/** The size at which `text` is no wider than `width`, up to `height`. */
export function fittedHeight(text: string, height: number, width: number): number {
  return Math.min(height, width / textWidth(text, 1));
}
