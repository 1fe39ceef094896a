// A mouse or a finger paints on the editor's board. A wheel or two fingers move it.

import {cellAt, holdCamera, pan} from "./board.js";
import {byId} from "./dom.js";

/** In the protocol's order. */
const [DOWN, MOVED, UP] = [0, 1, 2];

export const isEditing = () => document.body.classList.contains("editing");

/** @param {(phase: number, y: number, x: number) => void} point */
export function listenToPainting(point) {
  const board = byId("board");
  /** @type {{y: number, x: number, hasBegun: boolean} | null} */
  let stroke = null;
  /** @type {Map<number, PointerEvent>} Those that are down. */
  const pointers = new Map();
  // A finger's stroke waits until it moves or lifts, since a second finger may follow.
  const begin = () => {
    if (stroke && !stroke.hasBegun) point(DOWN, stroke.y, stroke.x);
    if (stroke) stroke.hasBegun = true;
  };
  const end = () => {
    if (stroke && stroke.hasBegun) point(UP, stroke.y, stroke.x);
    stroke = null;
    holdCamera(false);
  };
  board.addEventListener("pointerdown", (event) => {
    if (!isEditing() || event.button !== 0) return;
    const cell = cellAt(event);
    end();
    if (pointers.set(event.pointerId, event).size > 1 || !cell.isInside) return;
    stroke = {...cell, hasBegun: false};
    holdCamera(true);
    if (event.pointerType !== "touch") begin();
  });
  board.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (pointers.set(event.pointerId, event).size > 1) pan((last.y - event.y) / 2, (last.x - event.x) / 2);
    const {y, x} = cellAt(event);
    if (!stroke || (y === stroke.y && x === stroke.x)) return;
    begin();
    stroke = {y, x, hasBegun: true};
    point(MOVED, y, x);
  });
  board.addEventListener("lostpointercapture", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    begin();
    end();
  });
  board.addEventListener("wheel", (event) => isEditing() && pan(event.deltaY, event.deltaX), {passive: true});
}
