// What the dialogs about devices and data are made of.

import { aria, button, element } from "../../browser/dom.js";
import { formatCount, t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";
import { showError } from "../parts.js";

/** @import { Child } from "../../browser/dom.js" */

/** @typedef {{openFile(file: File): void, openAccount(): unknown}} Router */

/** A text with a count, whose thousands are set apart. @param {string} key @param {number} count */
export const countText = (key, count) => t(key, { count, number: formatCount(count) });

/** @param {string} text @param {string} [className] */
export const paragraph = (text, className = "") => element("p", className, text);

/** @param {Child[]} buttons */
export const row = (...buttons) => element("div", "button-row", ...buttons);

/** A line that a screen reader says when it changes. */
export const statusLine = () => aria(element("p", "status"), { role: "status" });

/** @param {string} id @param {string} title @param {Child[]} content */
export function openAccountDialog(id, title, ...content) {
  const dialog = openDialog({ id, title }, ...content);
  dialog.classList.add("account");
  return dialog;
}

/**
 * A button that talks to the server: once at a time, and saying in `problem` why it failed.
 * @param {string} className @param {string} label @param {HTMLElement} problem @param {() => Promise<unknown>} run
 */
export function requestButton(className, label, problem, run) {
  const made = button(className, start, label);
  async function start() {
    // Not `disabled`, which would drop the keyboard's place.
    if (made.hasAttribute("aria-disabled")) return;
    aria(made, { disabled: true });
    problem.textContent = "";
    try {
      await run();
    } catch (error) {
      showError(problem, error);
    } finally {
      aria(made, { disabled: null });
    }
  }
  return made;
}

/** @param {() => unknown} back */
export const cancelButton = (back) => button("button", back, t("account.cancel"));

/** A link to read or copy. @param {string} link @param {string} label @param {HTMLElement} status */
export function linkField(link, label, status) {
  const box = aria(Object.assign(element("input"), { value: link, readOnly: true }), { label });
  box.onfocus = () => box.select();
  async function copy() {
    let copied = true;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // Plain HTTP has no clipboard API, but the old command works there.
      box.focus();
      box.select();
      copied = document.execCommand("copy");
    }
    status.textContent = t(copied ? "note.link_copied" : "label.link.note");
  }
  return element("div", "field with-button", box, button("button", copy, t("account.copy")));
}
