// Joins the parts. The page has no menus and no rules: it draws the server's frames, and sends it input.

import {Trail, openingInAddress} from "./address.js";
import {forgetBoard, repaint, showBoard} from "./board.js";
import {noteRoom, say} from "./chat.js";
import {button, byId, patch} from "./dom.js";
import {listenToPainting} from "./editor.js";
import {Activity} from "./frames.js";
import {showFooter, showStatus} from "./hud.js";
import {listenToKeyboard, listenToSwipes, numberOfKey, showPad} from "./input.js";
import {Up} from "./link.js";
import {seats} from "./memory.js";
import {forgetMenu, scrollsMenu, showMenu} from "./menu.js";
import {listenToField, showQuestion} from "./question.js";
import {pictureOf} from "./shapes.js";
import {showLinks} from "./share.js";
import {startTheme} from "./theme.js";
import {hideTrouble, showTrouble} from "./trouble.js";
import {Visit} from "./visit.js";

/** @type {Visit} */
const visit = new Visit({show, say}, (...end) => showTrouble(visit, ...end));
const trail = new Trail(goBack);

function goBack() {
  if (visit.hasStopped()) {
    visit.open("");
  } else if (!visit.send(Up.back)) {
    // While it reconnects the page stays where it is, and so must the address that a reload would use.
    trail.follow(trail.depth, trail.opening);
  }
}

/** @param {string} key */
function press(key) {
  if (!byId("stage").hidden) byId("tip").hidden = true;
  if (!scrollsMenu(key)) visit.send(Up.key, numberOfKey(key));
}

/** @param {boolean} isHome The server cannot offer these, since only this browser has their tokens. */
function showKeptSeats(isHome) {
  patch(byId("kept"), seats().slice(0, isHome ? 3 : 0).map(([, place]) => [place, () => {
    const name = place.replace(/^\w+ (.*\/)?|-\d+-\w{6}$/g, "");
    const label = place.startsWith("play ") ? name : `room ${name.toUpperCase()}`;
    return button("", () => visit.open(place, null), `Go back to ${label}`);
  }]));
}

/** @type {import("./link.js").Listener["show"]} */
function show(frame, scene) {
  const hasBoard = frame.grid.width > 0;
  const isEditing = scene.activity === Activity.editing;
  const {classList} = document.body;
  hideTrouble();
  classList.remove("starting");
  classList.toggle("game", hasBoard);
  classList.toggle("home", !hasBoard && !scene.opening && scene.depth === 0);
  classList.toggle("seated", /^(play|join) /.test(scene.opening) || scene.activity === Activity.playing);
  classList.toggle("editing", isEditing);
  byId("menu").hidden = hasBoard;
  byId("stage").hidden = !hasBoard;
  byId("back").hidden = scene.depth === 0;
  document.title = scene.opening ? `Warren: ${scene.opening}` : "Warren";

  showQuestion(frame.footer);
  showFooter(frame, scene, press);
  showStatus(hasBoard ? frame.header : [], scene, press);
  showPad(scene, press);
  showLinks(scene);
  showKeptSeats(classList.contains("home"));
  noteRoom(scene.opening);
  if (hasBoard) {
    forgetMenu();
    showBoard(frame, scene.legend, isEditing);
  } else {
    forgetBoard();
    showMenu(frame, scene.legend, (row, label) => visit.send(Up.tap, row, label));
  }
  trail.follow(scene.depth, scene.opening);
}

startTheme(repaint);
listenToKeyboard(press);
listenToSwipes(press);
listenToPainting((...where) => visit.send(Up.point, ...where));
listenToField((text) => visit.send(Up.answer, text), () => press("Escape"));
byId("back").onclick = goBack;
byId("cast").append(...["portal", "item", "player", "orb", "enemy"].map((shape) => pictureOf(shape)));
addEventListener("online", () => visit.wake());
document.addEventListener("visibilitychange", () => document.hidden || visit.wake());
// A page that is left may be frozen for Back, and its socket would go on holding the seat and the name.
addEventListener("pagehide", () => visit.disconnect());
addEventListener("pageshow", (event) => event.persisted && visit.connect());
visit.open(openingInAddress());
