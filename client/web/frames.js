// What the server shows: frames, which come as differences, and the scene that they belong to.

/**
 * @typedef {import("./wire.js").Reader} Reader
 * @typedef {{style: number, role: number, text: string}} Span
 * @typedef {Span[]} Line
 * @typedef {{y: number, x: number}} Point
 * @typedef {Point & {height: number, width: number}} Rect
 * @typedef {Rect & {cells: Uint16Array}} Grid A cell is a glyph, with its style in the upper byte.
 * @typedef {{header: Line[], grid: Grid, body: Line[], footer: Line[], focus: Point}} Frame
 * @typedef {{label: string, opening: string}} Link
 * @typedef {object} Scene
 * @property {number} depth How many steps back lead to the home menu.
 * @property {string} opening The command that leads here.
 * @property {string} url The page's address, as friends reach it.
 * @property {Link[]} links
 * @property {number} activity One of `Activity`.
 * @property {Map<number, string>} legend Each cell's shape.
 * @property {{direction: string, key: string, label: string}[]} pad
 */

export const Role = {
  text: 0, choice: 1, edge: 2, keys: 3, proceed: 4, symbol: 5, seat: 6, invitation: 7, qrCode: 8,
  question: 9, continuation: 10, mark: 11, board: 12,
};
export const Style = {colour: 7, bold: 8, dim: 16, reverse: 32, aside: 64};
export const Activity = {none: 0, playing: 1, editing: 2};
export const BLANK = 32;

/** @returns {Frame} */
export function emptyFrame() {
  const grid = {y: 0, x: 0, height: 0, width: 0, cells: new Uint16Array()};
  return {header: [], grid, body: [], footer: [], focus: {y: 0, x: 0}};
}

/** @returns {Scene} */
export function emptyScene() {
  return {depth: 0, opening: "", url: "", links: [], activity: 0, legend: new Map(), pad: []};
}

/** @type {(line: Line) => string} */
export const textOf = (line) => line.map((span) => span.text).join("");

/** @type {(line: Line, role: number) => boolean} */
export const hasRole = (line, role) => line.some((span) => span.role === role);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(wire: Reader) => number} */
const readCell = (wire) => wire.byte() | (wire.byte() << 8);

/** @type {(wire: Reader, known: Line[]) => Line[]} */
function readLines(wire, known) {
  const lines = Array.from({length: wire.number()}, (_, index) => known[index] || []);
  for (let number = wire.number(); number > 0; number = wire.number()) {
    lines[number - 1] = wire.list(() => ({style: wire.byte(), role: wire.byte(), text: wire.text()}));
  }
  return lines;
}

/** @type {(wire: Reader, known: Grid) => Grid} */
function readGrid(wire, known) {
  const [height, width, y, x] = [wire.number(), wire.number(), wire.signed(), wire.signed()];
  const cells = new Uint16Array(height * width).fill(BLANK);
  if (height === known.height && width === known.width) {
    // A cell that scrolls into view copies the nearest one that was in view.
    for (let row = 0; row < height; ++row) {
      const from = clamp(row + y - known.y, 0, height - 1) * width;
      for (let column = 0; column < width; ++column) {
        cells[row * width + column] = known.cells[from + clamp(column + x - known.x, 0, width - 1)];
      }
    }
  }
  for (let done = 0, length = wire.number(); length > 0; length = wire.number()) {
    done += wire.number() + length;
    cells.fill(readCell(wire), done - length, done);
  }
  return {y, x, height, width, cells};
}

/** @type {(wire: Reader, known: Frame) => Frame} */
export function readFrame(wire, known) {
  return {
    header: readLines(wire, known.header),
    grid: readGrid(wire, known.grid),
    body: readLines(wire, known.body),
    footer: readLines(wire, known.footer),
    focus: {y: wire.signed(), x: wire.signed()},
  };
}

/** @type {(wire: Reader) => Scene} */
export function readScene(wire) {
  /** @type {Scene} */
  const scene = {
    depth: wire.number(),
    opening: wire.text(),
    url: wire.text(),
    links: wire.list(() => ({label: wire.text(), opening: wire.text()})),
    activity: wire.number(),
    legend: new Map(wire.list(() => [readCell(wire), wire.text()])),
    pad: [],
  };
  while (!wire.isAtEnd()) {
    const direction = ["Left", "Right", "Up", "Down"][wire.byte() - 1];
    scene.pad.push({direction, key: String.fromCharCode(wire.byte()), label: wire.text()});
  }
  return scene;
}
