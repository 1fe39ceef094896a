// Links and commands to hand to a friend.

import {linkTo} from "./address.js";
import {button, byId, icon, make, patch} from "./dom.js";

/** @param {HTMLElement} source */
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent || "");
    return true;
  } catch (error) {
    // Plain HTTP has no `clipboard`. If this fails too, the text is at least selected.
    /** @type {Selection} */ (getSelection()).selectAllChildren(source);
    return document.execCommand("copy");
  }
}

/** @type {(label: string, text: string, ...after: Node[]) => HTMLElement} */
export function copyRow(label, text, ...after) {
  const source = make("code", "", text);
  const word = make("span", "", "Copy");
  const control = button("copy", async () => {
    word.textContent = await copy(source) ? "Copied" : "Selected";
    setTimeout(() => (word.textContent = "Copy"), 2000);
  }, icon("copy"), word);
  word.setAttribute("aria-live", "polite");
  control.title = `Copy ${text}`;
  return make("div", "invitation", make("p", "", make("small", "", label), " ", source, ...after), control);
}

/** @param {import("./frames.js").Scene} scene */
export function showLinks({links, url}) {
  patch(byId("links"), links.map((link) => [link, () => copyRow(link.label, linkTo(link.opening, url))]));
}

const panel = /** @type {HTMLDialogElement} */ (byId("sharing"));
export const openSharing = () => panel.showModal();
byId("share").onclick = openSharing;
byId("sharing").onclick = (event) => {
  if (event.target === panel || event.target === byId("shared")) panel.close();
};
