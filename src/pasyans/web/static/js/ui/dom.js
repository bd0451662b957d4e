// Small helpers for the document.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {(Node | string)[]} children strings stay text
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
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

/** One of the symbols in index.html. @param {string} name */
export function icon(name) {
  const holder = element("span");
  holder.innerHTML = `<svg class="icon ${name}" aria-hidden="true"><use href="#icon-${name}"/></svg>`;
  return holder.children[0];
}

/** @param {HTMLElement} node @param {{x: number, y: number, width?: number, height?: number}} box */
export function placeAt(node, { x, y, width, height }) {
  for (const [property, length] of Object.entries({ left: x, top: y, width, height })) {
    if (length !== undefined) node.style.setProperty(property, `${length}px`);
  }
}

/** Opens a dialog, which a click beside it closes. @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  dialog.onpointerdown = (down) => {
    // Both ends of the click count, so that selecting text past the dialog's edge does not close it.
    dialog.onclick = (click) => {
      if (down.target === dialog && click.target === dialog) dialog.close();
    };
  };
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
