// Keys, swipes and the pad.

import {button, byId, icon, patch} from "./dom.js";
import {isEditing} from "./editor.js";
import {Activity} from "./frames.js";

/** @typedef {(key: string) => void} Press Takes one character, or a name from `NAMED_KEYS`. */

/** In the protocol's order, from 0x110001. */
const NAMED_KEYS = ["Enter", "Escape", "Backspace", "Up", "Down", "Left", "Right", "PageUp", "PageDown",
  "Home", "End"];
/** In pixels. */
const SHORTEST_SWIPE = 22;
// In milliseconds, for a finger that stays on the pad.
const FIRST_REPEAT = 400;
const NEXT_REPEAT = 130;

/** @param {string} key */
export function numberOfKey(key) {
  return NAMED_KEYS.includes(key) ? 0x110001 + NAMED_KEYS.indexOf(key) : Number(key.codePointAt(0));
}

/** @param {Press} press */
export function listenToKeyboard(press) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = (event.key || "").replace("Arrow", "");
    const isModified = event.ctrlKey || event.altKey || event.metaKey;
    const isShortcut = isModified && !event.getModifierState("AltGraph");
    const isKey = [...key].length === 1 || NAMED_KEYS.includes(key);
    // A menu's row is chosen by the server, which knows of any arrows that the page has yet to show.
    const isClick = (key === "Enter" || key === " ") && target.closest("button:not(.choice)");
    const scrolls = target.id === "chat" && /Up|Down/.test(key);
    if (!isKey || isShortcut || isClick || scrolls || target.closest("form")) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    press(key);
  });
  // A button that kept the focus after a click would take the next Enter or Space.
  addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest("button")) event.preventDefault();
  });
}

/** @param {Press} press One step for each swipe, since a step too many can lose a game. */
export function listenToSwipes(press) {
  const board = byId("board");
  /** @type {PointerEvent | null} */
  let start = null;
  board.onpointerdown = (event) => {
    start = isEditing() ? null : event;
    board.setPointerCapture(event.pointerId);
  };
  // Otherwise Chromium takes a quick swipe for a fling, and the next tap only stops that.
  board.addEventListener("touchstart", (event) => event.preventDefault(), {passive: false});
  board.onpointerup = board.onpointercancel = () => (start = null);
  board.onpointermove = (event) => {
    if (!start || start.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < SHORTEST_SWIPE) return;
    start = null;
    if (Math.abs(across) > Math.abs(down)) {
      press(across < 0 ? "Left" : "Right");
    } else {
      press(down < 0 ? "Up" : "Down");
    }
  };
}

let repeat = 0;
const release = () => clearTimeout(repeat);
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release);

/** @type {(direction: string, label: string, press: Press) => HTMLElement} */
function padButton(direction, label, press) {
  const element = button(direction.toLowerCase(), () => {}, icon(label.startsWith("turn") ? "turn" : "up"));
  /** @param {number} pause */
  const hold = (pause) => {
    if (element.matches(":disabled") || !element.offsetParent) return;
    press(direction);
    repeat = setTimeout(() => hold(NEXT_REPEAT), pause);
  };
  let isHeld = false;
  element.setAttribute("aria-label", label);
  element.onpointerdown = () => {
    isHeld = true;
    release();
    hold(FIRST_REPEAT);
  };
  // A keyboard or a screen reader clicks with no pointer.
  element.onclick = (event) => {
    if (!isHeld && event.detail === 0) press(direction);
    isHeld = false;
  };
  // The move may have ended the game, and the click would go to a button that has taken the pad's place.
  element.addEventListener("touchend", (event) => {
    event.preventDefault();
    isHeld = false;
  });
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

/** @type {(scene: import("./frames.js").Scene, press: Press) => void} */
export function showPad(scene, press) {
  const pad = /** @type {HTMLFieldSetElement} */ (byId("pad"));
  patch(pad, scene.pad.map((key) => [key, () => padButton(key.direction, key.label, press)]));
  pad.disabled = scene.activity !== Activity.playing;
}
