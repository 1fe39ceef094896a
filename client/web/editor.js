// A mouse or a finger paints on the editor's board.

import {cellAt, holdCamera} from "./board.js";
import {byId} from "./dom.js";

/** In the protocol's order. */
const [DOWN, MOVED, UP] = [0, 1, 2];

export const isEditing = () => document.body.classList.contains("editing");

/** @param {(phase: number, y: number, x: number) => void} point */
export function listenToPainting(point) {
  const board = byId("board");
  /** @type {{id: number, y: number, x: number} | null} */
  let stroke = null;
  board.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event);
    if (!isEditing() || stroke || event.button !== 0 || !cell.isInside) return;
    stroke = {id: event.pointerId, ...cell};
    holdCamera(true);
    point(DOWN, cell.y, cell.x);
  });
  board.addEventListener("pointermove", (event) => {
    const {y, x} = cellAt(event);
    if (!stroke || stroke.id !== event.pointerId || (y === stroke.y && x === stroke.x)) return;
    stroke = {...stroke, y, x};
    point(MOVED, y, x);
  });
  board.addEventListener("lostpointercapture", (event) => {
    if (!stroke || stroke.id !== event.pointerId) return;
    point(UP, stroke.y, stroke.x);
    stroke = null;
    holdCamera(false);
  });
}
