// What surrounds a board or a menu: the status, the caption, and the keys as buttons.

import {button, byId, icon, make, patch} from "./dom.js";
import {Role, Style, hasRole, textOf} from "./frames.js";
import {pictureOf} from "./shapes.js";
import {copyRow} from "./share.js";
import {classOf, elementOf, pairsIn} from "./text.js";

/**
 * @typedef {import("./frames.js").Line} Line
 * @typedef {import("./frames.js").Frame} Frame
 * @typedef {import("./frames.js").Scene} Scene
 * @typedef {import("./dom.js").Part} Part
 * @typedef {import("./input.js").Press} Press
 */

/** Where a hint's word for a key is not the protocol's. */
const KEYS = new Map([["Esc", "Escape"], ["Space", " "], ["Any other key", "Escape"]]);
const ARROWS = ["Up", "Down", "Left", "Right"];

/** @param {Line} line Such as "Score: 3". */
function statusOf(line) {
  const [, label = "", value = textOf(line)] = /^(.*: )(.*)/.exec(textOf(line)) || [];
  return make("p", `stat ${classOf(line[0].style)}`, label, make("b", "", value));
}

/** @type {(seat: import("./frames.js").Span, text: string, follow: () => void) => HTMLElement} */
function seatOf(seat, text, follow) {
  const [, name = text, score = "", state = ""] = /^ (.*) (\S+) (\w+) *$/.exec(text) || [];
  const standing = make("small", "", make("b", "", score), " ", make("span", `is-${state}`, state));
  const element = button("seat", follow, elementOf(seat), " ", make("span", "name", name), " ", standing);
  element.tabIndex = -1;
  return element;
}

/** @type {(header: Line[], scene: Scene, press: Press) => void} */
export function showStatus(header, scene, press) {
  const lines = header.filter((line) => line.length > 0 && !hasRole(line, Role.seat));
  patch(byId("status"), lines.map((line) => [line, () => statusOf(line)]));
  /** @param {string} digit A game may have it for a move. */
  const follow = (digit) => scene.pad.some(({key}) => key === digit) || press(digit);
  patch(byId("seats"), pairsIn(header, Role.seat).map(([seat, text]) =>
    [[seat, text], () => seatOf(seat, text, () => follow(seat.text))]));
}

/**
 * @param {string} words Such as "u", "Esc or q" or "Left/Right".
 * @param {string} label
 * @param {string[]} digits The seats that there are.
 * @param {Press} press
 */
function hintOf(words, label, digits, press) {
  const [first] = words.split(" or ");
  const keys = first === "1-8" ? digits : first.split(first === "/" ? " " : "/");
  if (keys.length === 1) {
    const cap = make("kbd", "", first.includes(" ") ? "Esc" : first);
    return button("hint", () => press(KEYS.get(first) || first), cap, " ", make("span", "", label));
  }
  const buttons = keys.map((key) => {
    const element = button(key.toLowerCase(), () => press(key), ARROWS.includes(key) ? icon("up") : key);
    element.setAttribute("aria-label", `${label} ${key}`);
    return element;
  });
  return make("span", "hint several", ...buttons, " ", make("span", "", label));
}

/**
 * Titles and hints are written for a terminal. Here its keys become arrows, and its glyphs shapes.
 * @type {(span: import("./frames.js").Span, scene: Pick<Scene, "pad" | "legend" | "opening">)
 *   => HTMLElement}
 */
export function captionOf({style, role, text}, {pad, legend, opening}) {
  if (role === Role.symbol) return make("span", "glyph", elementOf({style, role, text}, legend));
  const words = text.replace(/(press )(\w)\b/i, (all, verb, key) => {
    const move = pad.find((each) => each.key === key);
    return move ? verb + "\u2191\u2193\u2190\u2192"[ARROWS.indexOf(move.direction)] : all;
  });
  // Elsewhere an X may be somebody's name.
  const pieces = opening.startsWith("play ") ? words.split(/(\B[$*@]|\bX\b)/) : [words];
  return make("span", classOf(style), ...pieces.map((piece, index) => {
    const entry = index % 2 && [...legend].find(([cell]) => (cell & 255) === piece.charCodeAt(0));
    if (!entry) return piece;
    const picture = make("span", "glyph", pictureOf(entry[1]));
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", entry[1]);
    return picture;
  }));
}

/** @type {(frame: Frame, scene: Scene, press: Press) => void} */
export function showFooter({header, footer, grid}, scene, press) {
  const hints = pairsIn(footer, Role.keys);
  const digits = pairsIn(header, Role.seat).map(([seat]) => seat.text);
  const captions = footer.filter((line) =>
    textOf(line).trim() && ![Role.keys, Role.proceed, Role.question].some((role) => hasRole(line, role)));
  const ending = footer.flat().find((span) => span.role === Role.proceed);
  const isAsking = captions.some(([{style}]) => style & Style.reverse);

  /** @type {Part[]} */
  const parts = hints.map(([{text, style}, words]) => [[text, style, words, digits], () => {
    const [keys, label] = [text.trim(), words.trim()];
    const hint = hintOf(keys, label, digits, press);
    // A finger has the pad, and the rows themselves.
    const isSpare = grid.width > 0
      ? scene.pad.some((move) => move.key === keys && move.label === label)
      : ["move", "scroll", "choose"].includes(label);
    hint.classList.toggle("spare", isSpare);
    hint.classList.toggle("primary", (style & Style.colour) !== 0);
    return hint;
  }]);
  if (ending) {
    const kind = ending.style & Style.bold ? "hint primary" : "hint";
    parts.unshift([ending, () => button(kind, () => press("Enter"), ending.text)]);
  }
  patch(byId("hints"), parts);
  patch(byId("caption"), captions.map((line) => [line, () => hasRole(line, Role.invitation)
    ? copyRow(line[0].text, line[1].text)
    : make("p", "", ...line.map((span) => captionOf(span, scene)))]));
  document.body.classList.toggle("ending", Boolean(ending));
  document.body.classList.toggle("asking", isAsking);
}
