// Which part of a map is in view, and how large.

import {clamp} from "./frames.js";

/**
 * @typedef {import("./frames.js").Point} Point
 * @typedef {import("./frames.js").Rect} Rect
 * @typedef {Point & {cell: number}} Camera The middle of the view on the map, and a cell's side in pixels.
 */

// A cell's side. A map is shown whole down to the smallest, since a puzzle is planned by looking at it all.
const SMALLEST = 13;
const SMALL = 15;
const CLOSE_UP = 21;
const CLOSEST = 28;
const LARGEST = 64;
/** In cells, around the map. */
const MARGIN = 0.5;

/** @type {(a: Rect, b: Rect, first: typeof Math.min, last: typeof Math.min) => Rect} */
function combined(a, b, first, last) {
  const [y, x] = [first(a.y, b.y), first(a.x, b.x)];
  const [bottom, right] = [last(a.y + a.height, b.y + b.height), last(a.x + a.width, b.x + b.width)];
  return {y, x, height: bottom - y, width: right - x};
}

/** @type {(a: Rect, b: Rect) => Rect} */
const union = (a, b) => combined(a, b, Math.min, Math.max);

/** @type {(a: Rect, b: Rect) => Rect} */
export const overlap = (a, b) => combined(a, b, Math.max, Math.min);

/**
 * A window that scrolls shows part of a room. What it has shown is added up, so that the zoom does not pump
 * as the player walks to and fro.
 * @type {(known: Rect, seen: Rect, window: Rect) => Rect}
 */
export function widened(known, seen, window) {
  const both = union(known, seen);
  const inView = overlap(both, window);
  return inView.height === seen.height && inView.width === seen.width ? both : seen;
}

/** @type {(map: Rect, width: number, height: number) => Camera} */
export function wholeView(map, width, height) {
  const cell = Math.min(LARGEST, width / (map.width + 2 * MARGIN), height / (map.height + 2 * MARGIN));
  return {y: map.y + map.height / 2, x: map.x + map.width / 2, cell};
}

/** @type {(map: Rect, focus: Point, width: number, height: number) => Camera} */
export function closeView(map, focus, width, height) {
  const cell = clamp(height / (map.height + 2 * MARGIN), CLOSE_UP, CLOSEST);
  /** @type {(wanted: number, start: number, length: number, pixels: number) => number} */
  const middle = (wanted, start, length, pixels) => {
    const slack = Math.max(0, length / 2 + MARGIN - pixels / cell / 2);
    return start + length / 2 + clamp(wanted + 0.5 - start - length / 2, -slack, slack);
  };
  const [y, x] = [middle(focus.y, map.y, map.height, height), middle(focus.x, map.x, map.width, width)];
  return {y, x, cell};
}

/** @type {(map: Rect, height: number) => number} The pixels that a close view can spare above it. */
export const spareHeight = (map, height) => height - (map.height + 2 * MARGIN) * CLOSE_UP;

/** @type {(whole: Camera, hasChart: boolean) => "needed" | "useful" | "useless"} */
export function worthOfCloseView({cell}, hasChart) {
  if (cell < (hasChart ? SMALL : SMALLEST)) return "needed";
  return cell < CLOSE_UP * 0.8 ? "useful" : "useless";
}
