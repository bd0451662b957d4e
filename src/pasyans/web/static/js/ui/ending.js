// Announces a win, a loss, or a game that can go no further.

import { status } from "../game/rules.js";
import { byId } from "./dom.js";
import { t } from "./texts.js";

const panel = byId("ending");
/** The game whose ending the player has put away, to look at the cards beneath. @type {object | null} */
let dismissed = null;

/** @param {import("../sync/sitting.js").Sitting | null} sitting */
export function dismissEnding(sitting) {
  dismissed = sitting;
  panel.hidden = true;
}

/** @param {import("../sync/sitting.js").Sitting} sitting */
export function showEnding(sitting) {
  const state = status(sitting.game.position);
  const ending = state === "playing" && sitting.stuck ? "stuck" : state;
  if (ending !== panel.dataset.ending) dismissed = null;
  panel.hidden = ending === "playing" || dismissed === sitting;
  panel.dataset.ending = ending;
  setText("ending-title", panel.hidden ? "" : t(`ending.${ending}`));
  setText("ending-detail", panel.hidden ? "" : ending === "won" ? score(sitting) : t(`ending.${ending}.detail`));
}

/** An unchanged text is left alone, or a screen reader would say it again. @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {import("../sync/sitting.js").Sitting} sitting */
function score({ game, elapsed }) {
  const moves = t("count.moves", { count: game.line.cursor });
  const seconds = Math.round(elapsed / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds ? t("ending.won.detail", { moves, time }) : moves;
}
