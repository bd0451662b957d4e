// Takes a game out of the page, as a link or a file, and brings a file in.

import { fragmentOf } from "../share/links.js";
import { HOME } from "./address.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { aria, byId, element } from "./dom.js";
import { note } from "./notes.js";
import { t } from "./texts.js";

/** @param {import("../game/rules.js").Deal} deal */
const linkTo = (deal) => location.origin + HOME + fragmentOf(deal);

/** @param {import("../game/rules.js").Deal} deal */
export async function copyLink(deal) {
  if (!deal.number) return note(t("note.no_link"));
  try {
    await navigator.clipboard.writeText(linkTo(deal));
    note(t("note.link_copied"));
  } catch {
    // A browser may refuse the clipboard anywhere. Over plain HTTP there is only the old command.
    const title = t("label.link");
    const box = Object.assign(element("input"), { id: "link", value: linkTo(deal), readOnly: true });
    aria(box, { label: title });
    openDialog({ id: "link-dialog", title }, element("div", "field", box, element("small", "", t("label.link.note"))));
    box.focus();
    box.select();
    if (isSecureContext || !document.execCommand("copy")) return;
    closeDialog();
    note(t("note.link_copied"));
  }
}

/** Made by the page, so that it works while the server is away. @param {import("../game/game.js").Game} game */
export function saveFile(game) {
  const link = element("a");
  link.href = `data:application/json,${encodeURIComponent(`${JSON.stringify(game.record())}\n`)}`;
  link.download = `${game.deal.game}-${game.deal.number ?? "game"}.json`;
  link.click();
}

/** @param {(file: File) => void} use */
export function pickFile(use) {
  const input = byId("file", HTMLInputElement);
  input.value = "";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
