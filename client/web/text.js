// Turns a frame's spans into elements.

import {make} from "./dom.js";
import {Role, Style} from "./frames.js";
import {SEAT_COLOURS, pictureOf} from "./shapes.js";

/**
 * @typedef {import("./frames.js").Span} Span
 * @typedef {import("./frames.js").Line} Line
 */

const COLOURS = ["", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/** @param {number} style */
export const classOf = (style) => `${COLOURS[style & Style.colour]}${style & Style.bold ? " bold" : ""}`;

/** @type {(span: Span, legend?: Map<number, string>) => HTMLElement} */
export function elementOf({style, role, text}, legend = new Map()) {
  if (role === Role.symbol) {
    const cell = text.charCodeAt(0) | (style << 8);
    return pictureOf(legend.get(cell), cell);
  }
  if (role === Role.seat) {
    const badge = make("b", "digit", text);
    badge.style.background = SEAT_COLOURS[style & Style.colour];
    return badge;
  }
  return role === Role.keys ? make("kbd", "", text.trim()) : make("span", classOf(style), text);
}

/**
 * Each span of that role, with the text of the next, which belongs to it.
 * @type {(lines: Line[], role: number) => [Span, string][]}
 */
export function pairsIn(lines, role) {
  /** @type {(span: Span, index: number, line: Line) => [Span, string][]} */
  const pairAt = (span, index, line) => (span.role === role ? [[span, line[index + 1].text]] : []);
  return lines.flatMap((line) => line.flatMap(pairAt));
}

/** @param {string[]} rows In half blocks, which stand for the light modules. */
export function qrCodeOf(rows) {
  // The server's quiet zone is half of what the standard asks for.
  const margin = 2;
  const side = rows[0].length + 2 * margin;
  const canvas = Object.assign(make("canvas", "qr"), {width: side, height: side});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => [...row].forEach((block, x) => {
    if (" \u2584".includes(block)) pen.fillRect(margin + x, margin + 2 * y, 1, 1);
    if (" \u2580".includes(block)) pen.fillRect(margin + x, margin + 2 * y + 1, 1, 1);
  }));
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The link as a QR code");
  return canvas;
}
