// The header and the toolbar: which game this is, how far it has come, and what can be done.

import { all, aria, byId, setText } from "../browser/dom.js";
import { isWon } from "../core/rules.js";
import { safeMoves } from "../core/safe.js";
import { settings } from "../sync/settings.js";
import { dealName } from "../texts/deal-name.js";
import { clockTime, t } from "../texts/texts.js";

/** @param {import("../core/game.js").Game} game @param {string} [title] in place of the deal's name */
export function showToolbar(game, title = dealName(game.deal)) {
  const name = t(`game.${game.deal.game}`);
  if (document.title !== `${name} · ${title}`) document.title = `${name} · ${title}`;
  setText(byId("game-name"), name);
  setText(byId("deal-name"), title);
  setText(byId("move-count"), t("count.moves", { count: game.line.cursor }));
  for (const tab of all(".tabs > *")) aria(tab, { pressed: String(tab.dataset.game === game.deal.game) });
  const usable = {
    undo: game.can("undo"),
    redo: game.can("redo"),
    safe: safeMoves(game.position).length > 0,
    hint: !isWon(game.position),
  };
  for (const [action, can] of Object.entries(usable)) {
    // Not `disabled`, which would throw the keyboard's focus off the button.
    for (const button of all(`#screen [data-action=${action}]`)) aria(button, { disabled: can ? null : "true" });
  }
}

/** @param {import("../history/session.js").GameSession} session */
export function showTime(session) {
  const timer = byId("timer");
  if (timer.hidden === settings.timer) timer.hidden = !settings.timer;
  setText(timer, clockTime(session.elapsed));
}
