// The game under a menu's cursor, shown beside it.

import {make} from "./dom.js";
import {Role, Style, hasRole, textOf} from "./frames.js";
import {captionOf} from "./hud.js";
import {SOLIDS, drawSolid, drawSprite} from "./shapes.js";

/** In pixels. */
const CELL = 24;

/** @type {(lines: import("./frames.js").Line[], legend: Map<number, string>) => HTMLElement} */
export function previewOf([title, ...lines], legend) {
  const rows = lines.filter((line) => hasRole(line, Role.board)).map((line) => line.flatMap(({text, style}) =>
    [...text].map((glyph) => legend.get(glyph.charCodeAt(0) | (style & ~Style.aside) << 8) || "")));
  const canvas = Object.assign(make("canvas", ""), {
    width: CELL * (rows[0] || []).length, height: CELL * rows.length, hidden: rows.length === 0,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  rows.forEach((row, y) => row.forEach((shape, x) => {
    pen.save();
    if (SOLIDS[shape]) {
      drawSolid(pen, shape, [CELL * x, CELL * y, CELL, CELL], false, false);
    } else if (shape && shape !== "outside") {
      pen.setTransform(CELL / 100, 0, 0, CELL / 100, CELL * (x + 0.5), CELL * (y + 0.5));
      drawSprite(pen, shape, 0);
    }
    pen.restore();
  }));
  const text = lines.slice(0, lines.length - rows.length).map((line) => make("p", "", textOf(line)));
  const heading = captionOf(title[0], {pad: [], legend, opening: "play "});
  return make("aside", "", make("h2", "", heading), ...text, canvas);
}
