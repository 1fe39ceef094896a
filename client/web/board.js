// Draws a frame's grid, and moves smoothly from one frame to the next.

import {closeView, overlap, spareHeight, wholeView, widened, worthOfCloseView} from "./camera.js";
import {byId} from "./dom.js";
import {BLANK, Style, clamp, emptyFrame} from "./frames.js";
import {DOTS, FACINGS, SOLIDS, drawSolid, drawSprite} from "./shapes.js";

/**
 * @typedef {import("./frames.js").Point} Point
 * @typedef {import("./frames.js").Rect} Rect
 * @typedef {import("./frames.js").Grid} Grid
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {Point & {turns: number}} Pose
 * @typedef {{shape: string, cell: number, from: Pose, to: Pose, since: number}} Mover
 */

// In milliseconds.
const STEP = 110;
const BURST = 380;
const CAMERA_LAG = 55;
/** In pixels: smaller cells are plain dots. */
const SMALLEST_SHAPE = 7;
/** In pixels: the strip that is kept clear for the magnifier, and the tallest chart. */
const STRIP = 46;
const CHART = 90;
const OWN = 0;

const canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const zoom = byId("zoom");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let {grid, focus} = emptyFrame();
/** @type {Map<number, string>} */
let legend = new Map();
/** @type {Rect} All that is not outside. */
let map = grid;
/** @type {Map<number, Mover>} By their digits. */
let movers = new Map();
/** @type {(Point & {colour: string, since: number})[]} */
let bursts = [];
/** @type {Camera | null} */
let camera = null;
/** @type {boolean | null} Null until the player chooses. */
let wantsCloseView = null;
/** @type {Rect} The part of the canvas that the camera shows. */
let viewArea = grid;
let isEditor = false;
let isHeld = false;
/** @type {Point} What a close view has in its middle. An author moves it by hand. */
let middle = focus;
let lastPaint = 0;
let isScheduled = false;

/** @type {(cell: number) => string} */
const shapeOf = (cell) => (cell === BLANK ? "floor" : legend.get(cell) || "rival");
/** @type {(shape: string) => boolean} */
const moves = (shape) => shape === "rival" || shape.includes("player");
/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.abs(a.y - b.y) + Math.abs(a.x - b.x);

/** @type {(y: number, x: number, source?: Grid) => string} */
function shapeAt(y, x, source = grid) {
  const [row, column] = [y - source.y, x - source.x];
  const isInside = row >= 0 && row < source.height && column >= 0 && column < source.width;
  return isInside ? shapeOf(source.cells[row * source.width + column]) : "edge";
}

/** @type {(y: number, x: number) => boolean} */
const isWall = (y, x) => ["wall", "portal"].includes(shapeAt(y, x));

/** @type {(part: Rect, reach: number) => Rect} Grows the sides that have no wall. */
function extended({y, x, height, width}, reach) {
  const [up, down] = [y, y + height - 1].map((row) => (isWall(row, focus.x) ? 0 : reach));
  const [left, right] = [x, x + width - 1].map((column) => (isWall(focus.y, column) ? 0 : reach));
  return {y: y - up, x: x - left, height: height + up + down, width: width + left + right};
}

/** @type {(mover: Mover, now: number) => Pose} */
function poseOf({from, to, since}, now) {
  const left = (1 - clamp((now - since) / STEP, 0, 1)) ** 2;
  const turn = ((from.turns - to.turns + 6) % 4) - 2;
  return {y: to.y + (from.y - to.y) * left, x: to.x + (from.x - to.x) * left, turns: to.turns + turn * left};
}

/** @type {(old: Mover | undefined, cell: number, at: Point, now: number) => Mover} */
function moved(old, cell, at, now) {
  const shape = shapeOf(cell);
  const to = {y: at.y, x: at.x, turns: FACINGS[shape.replace("player facing ", "")] || 0};
  if (!old || calm.matches || distance(old.to, to) > 2) return {shape, cell, from: to, to, since: -STEP};
  if (distance(old.to, to) === 0 && old.to.turns === to.turns) return {...old, shape, cell};
  return {shape, cell, from: poseOf(old, now), to, since: now};
}

/** @type {(frame: import("./frames.js").Frame, shapes: Map<number, string>, edits: boolean) => void} */
export function showBoard(frame, shapes, edits) {
  const now = performance.now();
  const [before, earlier, oldFocus] = [grid, movers, focus];
  grid = frame.grid;
  legend = shapes;
  isEditor = edits;
  focus = {y: grid.y + frame.focus.y, x: grid.x + frame.focus.x};
  if (!edits || (distance(oldFocus, focus) > 0 && !isInView(focus)) || !camera) middle = focus;
  movers = new Map();
  let [top, left, bottom, right] = [focus.y, focus.x, focus.y, focus.x];
  grid.cells.forEach((cell, index) => {
    const shape = shapeOf(cell);
    if (shape === "outside") return;
    const [y, x] = [grid.y + Math.floor(index / grid.width), grid.x + (index % grid.width)];
    top = Math.min(top, y);
    left = Math.min(left, x);
    bottom = Math.max(bottom, y);
    right = Math.max(right, x);
    if (!moves(shape)) return;
    const id = shape === "rival" ? cell & 255 : OWN;
    const mover = moved(earlier.get(id), cell, {y, x}, now);
    const colour = DOTS[shapeAt(y, x, before)];
    if (colour && mover.since === now) bursts.push({y, x, colour, since: now});
    movers.set(id, mover);
  });
  const seen = {y: top, x: left, height: bottom - top + 1, width: right - left + 1};
  const isSameRoom = before.cells.length === grid.cells.length && distance(oldFocus, focus) <= 2;
  map = isSameRoom && !edits ? widened(map, seen, grid) : seen;
  if (!isSameRoom && !edits) {
    camera = null;
    if (before.cells.length > 0 && !calm.matches) bursts.push({...focus, colour: DOTS.portal, since: now});
  }
  describe();
  repaint();
}

/** For a screen reader. */
function describe() {
  const {y, x} = focus;
  canvas.setAttribute("aria-label", `Row ${y + 1}, column ${x + 1}: ${shapeAt(y, x)}. ` +
    `Up: ${shapeAt(y - 1, x)}. Down: ${shapeAt(y + 1, x)}. ` +
    `Left: ${shapeAt(y, x - 1)}. Right: ${shapeAt(y, x + 1)}.`);
}

/** So that the next board does not start with a move from this one. */
export function forgetBoard() {
  grid = emptyFrame().grid;
  movers = new Map();
  bursts = [];
}

/** @param {PointerEvent} event Returns the nearest cell of the map. */
export function cellAt({offsetX, offsetY}) {
  const view = camera || {y: -1, x: -1, cell: Infinity};
  const y = Math.floor(view.y + (offsetY - viewArea.y - viewArea.height / 2) / view.cell);
  const x = Math.floor(view.x + (offsetX - viewArea.x - viewArea.width / 2) / view.cell);
  const near = {y: clamp(y, map.y, map.y + map.height - 1), x: clamp(x, map.x, map.x + map.width - 1)};
  return {...near, isInside: near.y === y && near.x === x && offsetY >= viewArea.y};
}

/** @param {Point} cell */
const isInView = ({y, x}) => camera !== null &&
  Math.abs(y + 0.5 - camera.y) * camera.cell * 2 <= viewArea.height &&
  Math.abs(x + 0.5 - camera.x) * camera.cell * 2 <= viewArea.width;

/** @type {(down: number, across: number) => void} In pixels. */
export function pan(down, across) {
  if (!camera) return;
  camera = {...camera, y: camera.y + down / camera.cell, x: camera.x + across / camera.cell};
  middle = {y: camera.y - 0.5, x: camera.x - 0.5};
  repaint();
}

/** @param {boolean} holds The map must not move under a finger that paints. */
export function holdCamera(holds) {
  isHeld = holds;
  repaint();
}

export function repaint() {
  if (!isScheduled) requestAnimationFrame(paint);
  isScheduled = true;
}

function paint() {
  isScheduled = false;
  const {clientWidth: width, clientHeight: height} = canvas;
  if (!width || !height || grid.cells.length === 0) return;
  const now = performance.now();
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, {width: across, height: down});
  pen.clearRect(0, 0, across, down);

  // No more than the window can be seen at once, however large the room is.
  const shown = map.width > grid.width || map.height > grid.height ? grid : map;
  // A wide board on an upright phone leaves room for a chart of it all.
  const spare = Math.min(spareHeight(shown, height), CHART);
  const worth = worthOfCloseView(wholeView(shown, width, height), spare === CHART);
  const isClose = worth !== "useless" && (wantsCloseView === null ? worth === "needed" : wantsCloseView);
  zoom.hidden = worth === "useless";
  zoom.setAttribute("aria-pressed", String(isClose));
  const chart = isClose && spare >= STRIP ? spare : 0;
  const strip = zoom.hidden ? 0 : chart || STRIP;
  const isWide = shown.width / shown.height > width / height;
  const area = chart || (isClose ? height > width : isWide)
    ? {y: strip, x: 0, height: height - strip, width}
    : {y: 0, x: 0, height, width: width - strip};
  const target = isClose
    ? closeView(shown, middle, area.width, area.height)
    : wholeView(shown, area.width, area.height);

  const from = camera && !calm.matches ? camera : target;
  const lag = Math.exp(-Math.min(now - lastPaint, 34) / CAMERA_LAG);
  const isSettled = distance(from, target) * target.cell + Math.abs(from.cell - target.cell) * 10 < 0.5;
  /** @type {(part: keyof Camera) => number} */
  const eased = (part) => target[part] + (from[part] - target[part]) * lag;
  if (!isHeld || !camera) {
    camera = isSettled ? target : {y: eased("y"), x: eased("x"), cell: eased("cell")};
    viewArea = area;
  }
  lastPaint = now;
  bursts = bursts.filter((burst) => now - burst.since < BURST);

  drawView(camera, viewArea, now);
  pen.clearRect(area.width * devicePixelRatio, 0, across, down);
  pen.clearRect(0, 0, across, area.y * devicePixelRatio);
  if (chart) {
    const corner = {y: 0, x: 0, height: chart, width: width - STRIP};
    drawView(wholeView(shown, corner.width, chart), corner, now);
  }
  const isMoving = [...movers.values()].some((mover) => now - mover.since < STEP);
  if (!isSettled || isMoving || bursts.length > 0) repaint();
}

/** @type {(view: Camera, area: Rect, now: number) => void} `area` is a part of the canvas. */
function drawView(view, area, now) {
  const side = view.cell * devicePixelRatio;
  /** @type {(x: number) => number} */
  const left = (x) => Math.round((area.x + area.width / 2) * devicePixelRatio + (x - view.x) * side);
  /** @type {(y: number) => number} */
  const top = (y) => Math.round((area.y + area.height / 2) * devicePixelRatio + (y - view.y) * side);
  /** @type {(cells: Point & Partial<Rect>) => [number, number, number, number]} */
  const box = ({y, x, height = 1, width = 1}) =>
    [left(x), top(y), left(x + width) - left(x), top(y + height) - top(y)];
  /** @type {(at: Point, draw: () => void, scale?: number) => void} */
  const inCell = (at, draw, scale = 1) => {
    pen.save();
    pen.translate(left(at.x + 0.5), top(at.y + 0.5));
    pen.scale(side * scale / 100, side * scale / 100);
    draw();
    pen.restore();
  };

  const colours = getComputedStyle(canvas);
  const [floor, tile] = ["--floor", "--tile"].map((name) => colours.getPropertyValue(name));
  const known = overlap(map, grid);
  pen.fillStyle = floor;
  if ([...legend.values()].includes("outside")) {
    // Where the room runs on past the window, the floor fades out.
    pen.globalAlpha = 0.2;
    for (const reach of [1, 2, 3, 4]) pen.fillRect(...box(extended(known, reach)));
    pen.globalAlpha = 1;
  } else {
    Object.assign(pen, {strokeStyle: SOLIDS.wall[0], lineWidth: side * 0.7, lineJoin: "round"});
    pen.strokeRect(...box(known));
  }
  pen.fillRect(...box(known));

  const [rows, columns] = [area.height, area.width].map((length) => Math.ceil(length / view.cell / 2) + 1);
  const corner = {y: Math.round(view.y) - rows, x: Math.round(view.x) - columns};
  const part = overlap(known, {...corner, height: 2 * rows, width: 2 * columns});
  const isTiny = view.cell < SMALLEST_SHAPE;
  /** @type {(Point & {shape: string})[]} */
  const sprites = [];
  for (let y = part.y; y < part.y + part.height; ++y) {
    for (let x = part.x; x < part.x + part.width; ++x) {
      const shape = shapeAt(y, x);
      if (SOLIDS[shape] || (shape === "portal" && !isTiny)) {
        const [isTop, isFoot] = [y - 1, y + 1].map((row) => !SOLIDS[shapeAt(row, x)] && !isWall(row, x));
        drawSolid(pen, SOLIDS[shape] ? shape : "wall", box({y, x}), isTop, isFoot);
      } else if (isTiny ? DOTS[shape] : (y + x) & 1) {
        pen.fillStyle = isTiny ? DOTS[shape] : tile;
        pen.fillRect(...box({y, x}));
      }
      if (!isTiny && !SOLIDS[shape] && shape !== "floor" && !moves(shape)) sprites.push({y, x, shape});
    }
  }
  sprites.forEach((sprite) => inCell(sprite, () => drawSprite(pen, sprite.shape, BLANK)));
  bursts.forEach((burst) => inCell(burst, () => drawBurst(burst.colour, (now - burst.since) / BURST)));
  // The player's own piece comes last, and is never too small to find.
  for (const [id, mover] of [...movers].sort(([a], [b]) => b - a)) {
    const pose = poseOf(mover, now);
    const scale = Math.max(1, (id === OWN ? 15 : 10) / view.cell);
    inCell(pose, () => drawSprite(pen, mover.shape, mover.cell, pose.turns), scale);
  }
  if (!isEditor) return;
  /** @type {(at: Point, colour: string) => void} */
  const outline = (at, colour) => {
    Object.assign(pen, {strokeStyle: colours.getPropertyValue(colour), lineWidth: Math.max(2, side / 10)});
    pen.strokeRect(...box(at));
  };
  outline(focus, "--ink");
  // What the solver flags is reversed.
  for (const {y, x} of sprites) {
    if ((grid.cells[(y - grid.y) * grid.width + x - grid.x] >> 8) & Style.reverse) outline({y, x}, "--red");
  }
}

/** @type {(colour: string, age: number) => void} `age` runs from 0 to 1. */
function drawBurst(colour, age) {
  Object.assign(pen, {fillStyle: colour, globalAlpha: 1 - age * age});
  for (let spark = 0; spark < 8; ++spark) {
    pen.rotate(Math.PI / 4);
    pen.fillRect(40 + 70 * Math.sqrt(age), -6, 26 * (1 - age) + 6, 12);
  }
}

zoom.onclick = () => {
  wantsCloseView = zoom.getAttribute("aria-pressed") !== "true";
  repaint();
};
new ResizeObserver(repaint).observe(canvas);
