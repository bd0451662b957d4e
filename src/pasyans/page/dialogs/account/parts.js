// What the dialogs about devices and data are made of.

import { aria, button, element } from "../../browser/dom.js";
import { problemOf } from "../../core/refusal.js";
import { errorMessage, language, t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";

/** A text with a count, whose thousands are set apart. @param {string} key @param {number} count */
export const counted = (key, count) => t(key, { count, number: count.toLocaleString(language()) });

/** @param {string} text @param {string} [className] */
export const paragraph = (text, className = "") => element("p", className, text);

/** @param {Node[]} buttons */
export const row = (...buttons) => element("div", "button-row", ...buttons);

/** A line that a screen reader says when it changes. */
export const statusLine = () => aria(element("p", "status"), { role: "status" });

export const problemLine = () => aria(element("p", "problem"), { role: "alert" });

/** @param {string} id @param {string} title @param {(Node | string)[]} content */
export function openSheet(id, title, ...content) {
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
      problem.textContent = errorMessage(problemOf(error));
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      aria(made, { disabled: null });
    }
  }
  return made;
}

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
