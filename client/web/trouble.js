// What is shown while there is no connection.

import {button, byId} from "./dom.js";
import {keep} from "./memory.js";

const banner = byId("banner");
const form = byId("gate");
const password = /** @type {HTMLInputElement} */ (byId("password"));
const HEADINGS = {
  refused: "That did not work",
  dropped: "Disconnected",
  outdated: "This page is out of date",
  password: "This server has a password",
};

export function hideTrouble() {
  banner.textContent = "";
  document.body.classList.remove("offline", "stopped");
}

/**
 * @param {import("./visit.js").Visit} visit
 * @param {Parameters<import("./visit.js").OnEnd>} end
 */
export function showTrouble(visit, ...[ending, why, offers]) {
  hideTrouble();
  document.body.classList.add(ending === "lost" ? "offline" : "stopped");
  if (ending === "lost") {
    banner.textContent = `${why} Reconnecting\u2026${visit.token ? " Your place is kept." : ""}`.trim();
    return;
  }
  const choices = offers.map(({label, opening}) => button("", () => visit.open(opening), label));
  const again = button("", () => visit.connect(), ending === "dropped" ? "Connect again" : "Try again");
  const home = button("", () => visit.open(""), "Go to the menu");
  if (ending === "outdated") {
    choices.push(button("", () => location.reload(), "Reload"));
  } else {
    choices.push(...(ending === "dropped" ? [again, home] : [home, again]));
  }
  choices[0].className = "primary";

  byId("problem").textContent = HEADINGS[ending];
  byId("why").textContent = why;
  form.hidden = ending !== "password";
  form.onsubmit = (event) => {
    event.preventDefault();
    keep("password", password.value);
    password.value = "";
    visit.connect();
  };
  byId("ways").replaceChildren(...(form.hidden ? choices : []));
  (form.hidden ? choices[0] : password).focus();
}
