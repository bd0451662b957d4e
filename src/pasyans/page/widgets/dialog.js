// Dialogs lie over the game and leave it as it is. Escape, a click beside one, and the browser's Back close it.

import { aria, button, element, withLabel } from "../browser/dom.js";
import { pushDialogEntry } from "../links/address.js";
import { t } from "../texts/texts.js";
import { icon } from "./icons.js";

/** @returns {HTMLDialogElement | null} */
export const openedDialog = () => document.querySelector("dialog[open]");

/**
 * Builds a dialog, and opens it in place of any other. Closed, it leaves the document.
 * @param {{id: string, title: string, wide?: boolean}} about @param {import("../browser/dom.js").Child[]} content
 */
export function openDialog({ id, title, wide = false }, ...content) {
  closeDialog();
  const heading = Object.assign(element("h2", "", title), { id: `${id}-title` });
  const close = withLabel(button("close", closeDialog, icon("close")), t("action.close"));
  const sheet = element("div", "sheet", ...content);
  // So that the arrow keys scroll it.
  sheet.tabIndex = 0;
  const dialog = element("dialog", wide ? "wide" : "", element("div", "heading", heading, close), sheet);
  dialog.id = id;
  aria(dialog, { labelledby: heading.id });
  dialog.onpointerdown = (down) => {
    // Both ends of the click count, so that selecting text past the dialog's edge does not close it.
    dialog.onclick = (click) => {
      if (down.target === dialog && click.target === dialog) closeDialog();
    };
  };
  dialog.onclose = () => {
    dialog.remove();
    document.dispatchEvent(new Event("dialogchange"));
  };
  document.body.append(dialog);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) sheet.focus();
  pushDialogEntry();
  document.dispatchEvent(new Event("dialogchange"));
  return dialog;
}

/** Also one that Escape has just closed: it stays until the next frame, and the next dialog may have the same ids. */
export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}
