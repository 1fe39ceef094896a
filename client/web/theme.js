// Light or dark: as the system has it, until the player chooses the other.

import {byId} from "./dom.js";
import {keep, recall} from "./memory.js";

/** @param {() => void} onChange */
export function startTheme(onChange) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (prefersDark.matches ? "dark" : "light");
  const root = document.documentElement;
  const apply = () => {
    root.dataset.theme = recall("theme") || system();
    onChange();
  };
  byId("theme").onclick = () => {
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    keep("theme", other === system() ? "" : other);
    apply();
  };
  prefersDark.onchange = apply;
  apply();
}
