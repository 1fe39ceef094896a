// Shows a frame that has a body: a menu, a waiting room or a page of text.

import {button, byId, icon, make, patch} from "./dom.js";
import {Role, Style, hasRole, textOf} from "./frames.js";
import {pictureOf} from "./shapes.js";
import {copyRow} from "./share.js";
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
let shownFocus = 0;

/**
 * A terminal's columns would not fit a phone, so all but one go on a second line.
 * @type {(label: string, choose: () => void) => HTMLElement}
 */
function choiceOf(label, choose) {
  const columns = label.split(/ {2,}/);
  const emblem = EMBLEMS.get(columns[1]);
  // A game's title comes last, and a score's place first.
  const [title] = columns.splice(emblem && columns.length > 4 ? -1 : 0, 1);
  const isPlace = /^\d+\w{0,2}\.?$/.test(title) && title.length < 5 && columns.length > 0;
  const [, name, purpose] = /^(Play \w+): (.*)/.exec(title) || [];
  const heading = isPlace ? columns.splice(0, 1)[0] : name || title;
  const details = purpose ? [purpose] : columns;
  const words = make("span", "words", make("b", "", heading), " ",
    make("small", "", ...details.flatMap((detail) => [make("span", "", detail), " "])));
  const lead = isPlace ? make("b", "place", title) : "";
  return button("choice", choose, emblem ? pictureOf(emblem) : lead, words, icon("next"));
}

/** @type {(line: Line, legend: Map<number, string>) => HTMLElement} */
function paragraphOf(line, legend) {
  const text = textOf(line);
  const parts = line.map((span) => elementOf(span, legend));
  const offer = line.findIndex((span) => span.role === Role.invitation);
  if (offer > 0) return copyRow(line[0].text.trim(), line[offer].text, ...parts.slice(offer + 1));
  const [, label, secret] = /^(.*:) ((?:login|resume) \S+)$/.exec(text) || [];
  if (secret) return copyRow(label, secret);
  const tags = [...pairsIn([line], Role.seat), ...pairsIn([line], Role.keys)]
    .map(([sign, words]) => make("span", "tag", elementOf(sign), words));
  if (tags.length > 0) return make("p", "tags", ...tags);
  if (hasRole(line, Role.symbol)) return make("p", "legend", parts[1], make("span", "", ...parts.slice(2)));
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
  /** @type {(line: Line) => Part} */
  const textPart = (line) => [line, () => paragraphOf(line, legend)];
  /** @type {(line: Line, row: number) => Part} */
  const rowPart = (line, row) => {
    const label = textOf(line).slice(2).replace(/^ +| +$/g, "");
    if (hasRole(line, Role.edge)) return [row, () => button("more", () => tap(row, ""), "More")];
    if (hasRole(line, Role.choice)) return [[row, label], () => choiceOf(label, () => tap(row, label))];
    return textPart(hasRole(line, Role.qrCode) ? [] : line);
  };
  const code = body.filter((line) => hasRole(line, Role.qrCode));
  const hadFocus = document.activeElement === document.body || rows.contains(document.activeElement);

  patch(byId("heading"), [[title, () => make("h1", "", title)], ...unwrapped(pinned).map(textPart)]);
  patch(rows, unwrapped(body).map(rowPart));
  patch(byId("code"), code.length > 0 ? [[code, () => qrCodeOf(code.map(textOf))]] : []);
  sheet.classList.toggle("with-aside", code.length > 0 && (code[0][0].style & Style.aside) !== 0);

  const current = /** @type {HTMLElement | undefined} */ (rows.children[focus.y]);
  for (const choice of rows.querySelectorAll("button")) {
    choice.classList.toggle("current", choice === current);
    choice.tabIndex = choice === current ? 0 : -1;
  }
  if (title !== shownTitle) sheet.scrollTop = 0;
  if (current && (title !== shownTitle || focus.y !== shownFocus)) {
    if (current.matches("button") || focus.y > 0) current.scrollIntoView({block: "nearest"});
  }
  if (current && hadFocus) current.focus({preventScroll: true});
  [shownTitle, shownFocus] = [title, focus.y];
}

export function forgetMenu() {
  shownTitle = "";
  for (const id of ["heading", "rows", "code"]) patch(byId(id), []);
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
