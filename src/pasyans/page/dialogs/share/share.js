// Sends a deal, a position or a result: by the system's share sheet, else the clipboard, else a box to copy from.

import { aria, element } from "../../browser/dom.js";
import { dealKey } from "../../history/summary.js";
import { HOME } from "../../links/address.js";
import { isPublicHost } from "../../links/reachable.js";
import { MODE } from "../../sync/api.js";
import { games } from "../../sync/current-player.js";
import { t } from "../../texts/texts.js";
import { closeDialog, openDialog } from "../../widgets/dialog.js";
import { note } from "../../widgets/notes.js";
import { dealMessage, resultMessage } from "./messages.js";

const PAGE = MODE !== "play" && isPublicHost(location.hostname) ? location.origin + HOME : null;

/** @param {import("../../core/position.js").Deal} deal @param {string[]} [moves] */
export function shareDeal(deal, moves = []) {
  if (!deal.number) return note(t("note.no_link"));
  return send(dealMessage(deal, moves, PAGE), PAGE ? "note.link_copied" : "note.words_copied");
}

/** @param {import("../../history/session.js").GameSession} session */
export async function shareResult(session) {
  const summaries = await games.ofDeal(dealKey(session.document));
  return send(resultMessage(session, summaries, PAGE), "note.result_copied");
}

/** A browser may lack or refuse the share sheet and the clipboard. @param {import("./messages.js").Message} message @param {string} copied the note's key */
async function send(message, copied) {
  try {
    return await navigator.share(message);
  } catch (error) {
    // The player has closed the sheet, or it is open already.
    if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  const text = message.url ?? message.text;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showBox(text);
    // Over plain HTTP there is only the old command.
    if (isSecureContext || !document.execCommand("copy")) return;
    closeDialog();
  }
  note(t(copied));
}

/** @param {string} text */
function showBox(text) {
  const title = t("label.link");
  const rows = text.includes("\n") ? 7 : 3;
  const box = Object.assign(element("textarea"), { id: "link", value: text, readOnly: true, rows });
  aria(box, { label: title });
  openDialog({ id: "link-dialog", title }, element("div", "field", box, element("small", "", t("label.link.note"))));
  box.focus();
  box.select();
  box.scrollTop = 0;
}
