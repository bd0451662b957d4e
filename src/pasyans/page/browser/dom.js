// Small helpers for the document.

/** @typedef {Node | string | false | null | undefined} Child a string stays text; the last three are left out */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {Child[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

/** An element of a drawing. @param {string} tag @param {Record<string, string | number>} [attributes] @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * An element that index.html must have.
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} id @param {new () => Found} [type] @returns {Found}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {Found} */ (found);
}

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} className @param {() => unknown} run @param {Child[]} children */
export function button(className, run, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.onclick = () => {
    run();
  };
  return made;
}

/**
 * Sets `role` and `aria-…` attributes, or with null removes them. Firefox 115 has no properties for them.
 * @template {Element} Described
 * @param {Described} node @param {Record<string, string | boolean | null>} values
 */
export function aria(node, values) {
  for (const [key, value] of Object.entries(values)) {
    const name = key === "role" ? key : `aria-${key}`;
    if (value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  return node;
}

/** @template {HTMLElement} Marked @param {Marked} node @param {Record<string, string>} data its `data-…` attributes */
export function withData(node, data) {
  Object.assign(node.dataset, data);
  return node;
}

/** The name of a button that shows only an icon. @template {HTMLElement} Named @param {Named} node @param {string} label */
export const withLabel = (node, label) => aria(Object.assign(node, { title: label }), { label });

/** @param {HTMLElement} node @param {{x: number, y: number, width?: number, height?: number}} box */
export function placeAt(node, { x, y, width, height }) {
  for (const [property, length] of Object.entries({ left: x, top: y, width, height })) {
    if (length !== undefined) node.style.setProperty(property, `${length}px`);
  }
}

/** An unchanged text is left alone, or a screen reader would say it again. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Like `replaceChildren`, but a child that stays is not moved, which would take its focus. @param {Element} parent @param {Element[]} children */
export function showOnly(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
