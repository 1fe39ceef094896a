// Text gets into the page only as text nodes, so nothing that a player types can become markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @type {(className: string, act: () => void, ...children: (Node | string)[]) => HTMLButtonElement} */
export function button(className, act, ...children) {
  return Object.assign(make("button", className, ...children), {type: "button", onclick: act});
}

/** @param {string} name One of the pictures in index.html. */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "use")).setAttribute("href", `#i-${name}`);
  return picture;
}

/** @typedef {[content: unknown, build: () => Element]} Part */

/** @type {WeakMap<Element, string>} */
const contents = new WeakMap();

/**
 * Builds only the children whose content has changed. The others keep the focus, a selection or a finger,
 * and are not read out again.
 * @type {(parent: Element, parts: Part[]) => void}
 */
export function patch(parent, parts) {
  parts.forEach(([content, build], index) => {
    const old = parent.children[index];
    const key = JSON.stringify(content);
    if (old && contents.get(old) === key) return;
    const fresh = build();
    contents.set(fresh, key);
    if (old) {
      old.replaceWith(fresh);
    } else {
      parent.append(fresh);
    }
  });
  while (parent.children.length > parts.length) parent.children[parts.length].remove();
}
