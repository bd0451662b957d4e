// The end of a game: the offer to finish it, a dead end, or the win.

import { finishingLine } from "../game/finish.js";
import { isWon, status } from "../game/rules.js";
import { celebrate } from "./celebration.js";
import { byId, setText } from "./dom.js";
import { clockTime, t } from "./texts.js";

/** @param {import("../sync/sitting.js").Sitting | null} sitting null while no ending is to be shown */
export function showEnding(sitting) {
  const state = sitting && stateOf(sitting);
  const dead = state === "stuck" || state === "futile" || state === "lost";
  byId("ending").hidden = !dead;
  byId("offer").hidden = state !== "finishable";
  setText(byId("ending-title"), dead ? t(`ending.${state}`) : "");
  setText(byId("ending-detail"), dead ? t(`ending.${state}.detail`) : "");

  const victory = byId("victory");
  const appears = victory.hidden && state === "won";
  victory.hidden = state !== "won";
  if (sitting && state === "won") setText(byId("score"), score(sitting));
  if (appears) celebrate(byId("celebration"));
  if (victory.hidden) byId("celebration").replaceChildren();

  // A region that has only just appeared is not read out, so the news goes through one that is always there.
  const news = { won: ["victory-title", "score"], finishable: ["offer-text"] }[String(state)];
  const said = (dead ? ["ending-title", "ending-detail"] : (news ?? [])).map((id) => byId(id).textContent);
  setText(byId("verdict"), said.join(" "));
}

/** @param {import("../sync/sitting.js").Sitting} sitting */
function stateOf({ game: { position }, deadEnd }) {
  if (isWon(position)) return "won";
  if (finishingLine(position)) return "finishable";
  if (status(position) === "lost") return "lost";
  return deadEnd ?? "playing";
}

/** @param {import("../sync/sitting.js").Sitting} sitting */
function score({ game, elapsed }) {
  const moves = t("count.moves", { count: game.line.cursor });
  return elapsed >= 1000 ? t("ending.won.detail", { moves, time: clockTime(elapsed) }) : moves;
}
