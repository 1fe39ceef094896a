// The text field, for a line that the server asks for.

import {byId} from "./dom.js";
import {Role, Style} from "./frames.js";
import {pairsIn} from "./text.js";

const form = byId("question");
const label = byId("asked");
const field = /** @type {HTMLInputElement} */ (byId("answer"));
/** What the server has of the answer. */
let known = "";
/** What was typed and neither sent nor cancelled, since a reconnection closes the question. */
let draft = {words: "", text: ""};

/** @type {(answer: (text: string) => void, cancel: () => void) => void} */
export function listenToField(answer, cancel) {
  form.onsubmit = (event) => {
    event.preventDefault();
    known = field.value;
    draft.text = "";
    answer(field.value);
  };
  const discard = () => {
    draft.text = "";
    cancel();
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape" && !event.isComposing) discard();
  };
  byId("cancel").onclick = discard;
  field.oninput = () => {
    draft = {words: label.textContent || "", text: field.value};
  };
}

/** @param {import("./frames.js").Line[]} footer */
export function showQuestion(footer) {
  const [asked] = pairsIn(footer, Role.question);
  document.body.classList.toggle("typing", Boolean(asked));
  if (!asked) {
    if (form.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
    form.hidden = true;
    field.value = "";
    return;
  }
  const [words, typed] = [asked[0].text.replace(/: $/, ""), asked[1]];
  if (form.hidden || label.textContent !== words) {
    label.textContent = words;
    known = "";
    field.value = draft.words === words ? draft.text : "";
    // A phone must not correct a name or a code.
    field.spellcheck = words === "Say";
    field.autocapitalize = words === "Say" ? "sentences" : "none";
    form.hidden = false;
    field.focus();
  }
  // Keys that were pressed before the field opened went to the server. They belong before any typed since.
  if (typed !== known && typed.startsWith(known)) {
    field.value = typed + field.value.slice(known.length);
  } else if (typed !== known && field.value === known) {
    field.value = typed;
  }
  // A suggestion, which typing replaces.
  const isSuggested = footer.flat().some(({text, style}) => text === typed && style & Style.reverse);
  if (!known && isSuggested) field.select();
  known = typed;
}
