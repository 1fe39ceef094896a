// The things on a board. Each has an outline of its own, so that colour is never the only difference.

import {Style} from "./frames.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const INK = "#1d2033";
/** By a style's colour. */
export const SEAT_COLOURS = [
  "#c9a27c", "#ff8a80", "#7ee08a", "#ffd95e", "#8fb0ff", "#f59bf0", "#6fe3ee", "#d9dde8",
];

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0Z`;

/** @type {(points: number, outer: number, inner: number) => string} */
function star(points, outer, inner) {
  const corners = Array.from({length: 2 * points}, (_, index) => {
    const [angle, reach] = [Math.PI * index / points, index % 2 ? inner : outer];
    return `${reach * Math.sin(angle)} ${-reach * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}

/**
 * A path in a cell that runs from -50 to 50.
 * @type {(path: string, fill: string, stroke?: string, width?: number) => (pen: Pen) => void}
 */
function layer(path, fill, stroke = "", width = 6) {
  const outline = new Path2D(path);
  return (pen) => {
    if (fill) {
      pen.fillStyle = fill;
      pen.fill(outline);
    }
    if (stroke) {
      Object.assign(pen, {strokeStyle: stroke, lineWidth: width, lineCap: "round", lineJoin: "round"});
      pen.stroke(outline);
    }
  };
}

const HEAD = "M-28-10C-46-62-6-72-6-20H6C6-72 46-62 28-10C58 14 42 45 0 45S-58 14-28-10Z";
const RABBIT = [
  layer(HEAD, "#fff", INK),
  layer("M-19-22-22-40M19-22 22-40M-2 25H2", "", "#ff8fa8", 8),
  layer(oval(-17, 11, 6, 8) + oval(17, 11, 6, 8), INK),
];
const AURA = layer(star(10, 76, 54), "#4fe0ff", "#0b6f96", 4);
const POINTER = layer("M48-40 102 0 48 40 58 0Z", "#ff9d2e", INK, 5);
const RIVAL = layer(oval(0, 0, 43), "", INK);

/** @type {Record<string, ((pen: Pen) => void)[]>} */
const SPRITES = {
  "player": RABBIT,
  "powered player": [AURA, ...RABBIT],
  "dead player": [
    layer(HEAD, "#b4b8c6", INK),
    layer("M-26 3-10 19M-10 3-26 19M26 3 10 19M10 3 26 19M-8 32H8", "", "#a3122a", 7),
  ],
  "item": [
    layer(oval(0, 0, 34), "#ffcb3d", "#8a5a00"),
    layer("M11-11C2-20-13-15-11-6S11-2 11 7-4 19-12 11M0-22V22", "", "#8a5a00"),
  ],
  "orb": [
    layer(oval(0, 0, 49), "#4fe0ff44"),
    layer(oval(0, 0, 36), "#1499e0", "#0a4a7a"),
    layer(star(4, 31, 9), "#fff"),
  ],
  "enemy": [
    layer("M-43-43 0-28 43-43 30 0 43 43 0 30-43 43-30 0Z", "#f0434f", "#5c0a18"),
    layer("M-23-15-4-4Q-22 12-23-15M23-15 4-4Q22 12 23-15M-14 13H14L7 22 0 15-7 22Z", "#fff"),
  ],
  "best step": [layer("M-24 0H24M0-24V24", "", INK, 24), layer("M-24 0H24M0-24V24", "", "#3ee07a", 13)],
  "own step": [layer(oval(0, 0, 23), "", INK, 20), layer(oval(0, 0, 23), "", "#ff7ad9", 10)],
  "shared step": [layer("M0-24 24 0 0 24-24 0Z", "#8fb0ff", INK)],
  "portal": [
    layer(oval(0, 0, 52), "#3b1478", "#c58bff", 9),
    layer("M2 2C-8 6-12-8-1-12S20 0 12 13-20 24-26 4-12-34 14-29", "", "#f3e3ff", 7),
  ],
};

/** @type {Record<string, number>} In quarter turns. */
export const FACINGS = {right: 0, down: 1, left: 2, up: 3};

/** @type {Record<string, string>} For cells that are too small for a shape. */
export const DOTS = {item: "#e8a800", orb: "#1499e0", enemy: "#f0434f", portal: "#a55cf5"};

/**
 * Draws in the cell around the pen's origin. What has no shape is a rival, shown as its digit.
 * @param {Pen} pen
 * @param {string} shape
 * @param {number} cell
 * @param {number} [turns] For a piece that is between two facings.
 */
export function drawSprite(pen, shape, cell, turns) {
  const facing = FACINGS[shape.replace("player facing ", "")];
  const layers = facing === undefined ? SPRITES[shape] : RABBIT;
  if (layers) {
    layers.forEach((draw) => draw(pen));
    if (facing !== undefined) {
      pen.rotate((turns === undefined ? facing : turns) * Math.PI / 2);
      POINTER(pen);
    }
    return;
  }
  const style = cell >> 8;
  if (style & Style.reverse) AURA(pen);
  if (style & Style.dim) {
    pen.globalAlpha = 0.65;
    pen.setLineDash([10, 14]);
  }
  pen.fillStyle = SEAT_COLOURS[style & Style.colour];
  pen.fill(new Path2D(oval(0, 0, 43)));
  RIVAL(pen);
  Object.assign(pen, {fillStyle: INK, font: "bold 64px system-ui, sans-serif", textAlign: "center"});
  pen.fillText(String.fromCharCode(cell & 255), 0, 23);
}

/** @type {Record<string, string[]>} The face, its joints, and its foot. */
export const SOLIDS = {
  wall: ["#7f8aa8", "#69738f", "#4a526b"],
  building: ["#c9805a", "#a8623f", "#7a4229"],
  door: ["#6b4428", "#4a2c17", "#3a2111"],
};

/**
 * A cell of masonry, in whole pixels so that neighbours show no seam.
 * @type {(pen: Pen, shape: string, box: number[], isTop: boolean, isFoot: boolean) => void}
 */
export function drawSolid(pen, shape, [x, y, width, height], isTop, isFoot) {
  const [face, joint, foot] = SOLIDS[shape];
  const line = Math.round(width / 18);
  const [half, middle, rim] = [width >> 1, height >> 1, Math.round(height / 6)];
  pen.fillStyle = face;
  pen.fillRect(x, y, width, height);
  if (!line) return;
  pen.fillStyle = joint;
  if (shape === "door") {
    pen.fillRect(x, y, line, height);
    pen.fillRect(x + half, y, line, height);
  } else {
    pen.fillRect(x, y, width, line);
    pen.fillRect(x, y + middle, width, line);
    pen.fillRect(x + (half >> 1), y, line, middle);
    pen.fillRect(x + half + (half >> 1), y + middle, line, height - middle);
  }
  pen.fillStyle = "#ffffff40";
  if (isTop) pen.fillRect(x, y, width, rim);
  pen.fillStyle = foot;
  if (isFoot) pen.fillRect(x, y + height - rim, width, rim);
}

/** One shape, to go in a line of text. */
export function pictureOf(shape = "", cell = 0) {
  const canvas = Object.assign(document.createElement("canvas"), {width: 120, height: 120});
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  canvas.className = "shape";
  canvas.setAttribute("aria-hidden", "true");
  if (SOLIDS[shape]) {
    drawSolid(pen, shape, [15, 15, 90, 90], true, true);
  } else if (shape === "outside") {
    canvas.classList.add("outside");
  } else {
    const scale = shape.includes(" ") ? 0.68 : 1;
    pen.setTransform(scale, 0, 0, scale, 60, 60);
    drawSprite(pen, shape, cell);
  }
  return canvas;
}
