// Shows a frame that has a body: a menu, a waiting room or a page of text.

import {button, byId, icon, make, patch} from "./dom.js";
import {Role, Style, hasRole, textOf} from "./frames.js";
import {previewOf} from "./preview.js";
import {pictureOf} from "./shapes.js";
import {copyRow, openSharing} from "./share.js";
import {elementOf, pairsIn, qrCodeOf} from "./text.js";

/**
 * @typedef {import("./frames.js").Line} Line
 * @typedef {import("./dom.js").Part} Part
 * @typedef {(row: number, label: string) => void} Tap
 */

/** The shape that stands for each kind of game. */
const EMBLEMS = new Map([["orbs", "orb"], ["portals", "portal"]]);
const sheet = byId("menu");
const rows = byId("rows");
let shownTitle = "";
/** @type {string | null} The cursor's row, or null before the first menu. */
let shownLabel = null;
let tappedLabel = "";

/** @type {(line: Line) => string} */
const labelOf = (line) => textOf(line).slice(2).replace(/^ +| +$/g, "");

/** @type {(line: Line) => boolean} */
const isAside = (line) => line.length > 0 && (line[0].style & Style.aside) !== 0;

function topOfChoices() {
  const first = rows.querySelector("button.choice");
  return first ? first.getBoundingClientRect().top : NaN;
}

/**
 * A terminal's columns would not fit a phone, so all but one go on a second line.
 * @type {(line: Line, choose: () => void) => HTMLElement}
 */
function choiceOf(line, choose) {
  const label = labelOf(line.filter((span) => span.role !== Role.mark));
  const marks = line.filter((span) => span.role === Role.mark).map((span) => elementOf(span));
  const columns = label.includes("  ") ? label.split(/ {2,}/) : label.split(/: (.*)/, 2);
  const emblem = EMBLEMS.get(columns[1]);
  /** @type {Node | string} */
  let lead = "";
  if (columns.length > 1 && /^\d+(st|nd|rd|th)$/.test(columns[0])) {
    lead = make("b", "place", ...columns.splice(0, 1));
  } else if (emblem) {
    lead = pictureOf(emblem);
    // A game's title, if it has one, is its fifth column.
    columns.unshift(...columns.splice(4, 1));
  }
  const details = columns.slice(1).filter((column) => column !== "-");
  const words = make("span", "words", make("b", "", columns[0]), " ",
    make("small", "", ...details.flatMap((detail) => [make("span", "", detail), " "])));
  return button("choice", choose, lead, words, ...marks, icon("next"));
}

/** What a small screen has in place of the commands and the code that go with a link. */
function otherWays() {
  const fold = button("", () => {
    fold.setAttribute("aria-expanded", String(rows.classList.toggle("unfolded")));
  }, "From a terminal", icon("next"));
  fold.setAttribute("aria-expanded", String(rows.classList.contains("unfolded")));
  return make("p", "folded", button("", openSharing, "QR code"), fold);
}

/** @type {(line: Line, legend: Map<number, string>) => HTMLElement} */
function paragraphOf(line, legend) {
  const text = textOf(line);
  const parts = line.map((span) => elementOf(span, legend));
  const offer = line.findIndex((span) => span.role === Role.invitation);
  if (offer > 0) {
    const row = copyRow(line[0].text.trim(), line[offer].text, ...parts.slice(offer + 1));
    if (line[offer].text.startsWith("http")) return make("div", "link", row, otherWays());
    row.classList.add("command");
    return row;
  }
  const [, label, secret] = /^(.*:) ((?:login|resume) \S+)$/.exec(text) || [];
  if (secret) return copyRow(label, secret);
  const tags = [...pairsIn([line], Role.seat), ...pairsIn([line], Role.keys)]
    .map(([sign, words]) => make("span", "tag", elementOf(sign), words));
  if (tags.length > 0) return make("p", hasRole(line, Role.keys) ? "tags spare" : "tags", ...tags);
  if (hasRole(line, Role.symbol)) {
    // That is how a terminal draws a door.
    const [before, after] = textOf(line.slice(2)).split("&&");
    const meaning = make("span", "", before, ...(after ? [pictureOf("door"), after] : []));
    // Games' titles speak of these glyphs.
    const glyph = /[$*@X]/.test(line[1].text) ? make("code", "", line[1].text) : "";
    return make("p", "legend", parts[1], meaning, glyph);
  }
  if (line.length > 2 && /^ {2}(\d\w\w|-) /.test(text)) return make("p", "record result", ...parts);
  if (text.startsWith("  ")) return make("p", "record", ...parts);
  return make(line.length === 1 && line[0].style === Style.bold ? "h2" : "p", "", ...parts);
}

/**
 * Joins the rows that were wrapped for a terminal, since the browser wraps them anew.
 * @param {Line[]} lines
 * @returns {Line[]} As many as before, so that each keeps its number.
 */
function unwrapped(lines) {
  const whole = [...lines];
  for (let row = whole.length - 1; row > 0; --row) {
    if (hasRole(lines[row], Role.continuation)) {
      whole[row - 1] = [{...lines[row - 1][0], text: textOf(lines[row - 1]) + textOf(whole[row]).slice(1)}];
      whole[row] = [];
    }
  }
  return whole;
}

/** @type {(frame: import("./frames.js").Frame, legend: Map<number, string>, tap: Tap) => void} */
export function showMenu({header, body, focus}, legend, tap) {
  const [top = [], ...pinned] = header;
  const title = textOf(top);
  /** @type {Tap} */
  const choose = (row, label) => {
    tappedLabel = label;
    tap(row, label);
  };
  /** @type {(line: Line) => Part} */
  const textPart = (line) => [line, () => paragraphOf(line, legend)];
  /** @type {(line: Line, row: number) => Part} */
  const rowPart = (line, row) => {
    const label = labelOf(line);
    if (hasRole(line, Role.edge)) return [row, () => button("more", () => tap(row, ""), "More")];
    if (hasRole(line, Role.choice)) return [[row, label], () => choiceOf(line, () => choose(row, label))];
    return textPart(hasRole(line, Role.qrCode) || isAside(line) ? [] : line);
  };
  const code = body.filter((line) => hasRole(line, Role.qrCode));
  const hadFocus = Boolean(document.querySelector(".choice:focus, .more:focus")) ||
    document.activeElement === document.body;
  const before = topOfChoices();

  patch(byId("heading"), [[title, () => make("h1", "", title)], ...unwrapped(pinned).map(textPart)]);
  patch(rows, unwrapped(body).map(rowPart));
  for (const id of ["code", "scan"]) {
    patch(byId(id), code.length > 0 ? [[code, () => qrCodeOf(code.map(textOf))]] : []);
  }
  const shown = code.length > 0 ? [] : body.filter(isAside);
  patch(byId("preview"), shown.length > 0 ? [[shown, () => previewOf(shown, legend)]] : []);
  sheet.classList.toggle("with-aside", code.some(isAside));

  const current = /** @type {HTMLElement | undefined} */ (rows.children[focus.y]);
  for (const choice of rows.querySelectorAll(".choice, .more")) {
    choice.classList.toggle("current", choice === current);
    choice.setAttribute("tabindex", choice === current ? "0" : "-1");
  }
  // Only a new menu or a key may move the choices under a finger. A longer list of players must not.
  const shift = before < sheet.getBoundingClientRect().bottom ? topOfChoices() - before || 0 : 0;
  const isNew = title !== shownTitle;
  sheet.scrollTop = isNew ? 0 : sheet.scrollTop + shift;
  const label = labelOf(body[focus.y] || []);
  // A room opens at its top, which has the winner or the link.
  const hasMoved = isNew ? !rows.querySelector(".tags") : label !== shownLabel && label !== tappedLabel;
  if (current && hasMoved && shownLabel !== null) current.scrollIntoView({block: "nearest"});
  if (current && (hadFocus || (hasMoved && sheet.matches(":focus-within")))) {
    current.focus({preventScroll: true});
  }
  if (label !== shownLabel) tappedLabel = "";
  [shownTitle, shownLabel] = [title, label];
}

export function forgetMenu() {
  shownTitle = shownLabel = "";
  for (const id of ["heading", "rows", "code", "scan", "preview"]) patch(byId(id), []);
}

/**
 * A page with nothing to choose is scrolled here, since only the browser knows how much of it is in view.
 * @param {string} key
 */
export function scrollsMenu(key) {
  if (sheet.hidden || rows.querySelector(".choice") || !/^(Page)?(Up|Down)$/.test(key)) return false;
  const before = sheet.scrollTop;
  const step = sheet.clientHeight * (key.startsWith("Page") ? 0.9 : 0.3);
  sheet.scrollBy(0, key.endsWith("Up") ? -step : step);
  return sheet.scrollTop !== before || !rows.querySelector(".more");
}
