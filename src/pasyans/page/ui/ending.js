// The end of a game: the offer to finish it, a dead end, or the win.

import { finishingLine } from "../game/finish.js";
import { isWon } from "../game/rules.js";
import { celebrate } from "./celebration.js";
import { byId, setText } from "./dom.js";
import { clockTime, t } from "./texts.js";

/** @param {import("../history/session.js").GameSession | null} session null while no ending is to be shown */
export function showEnding(session) {
  const state = session && stateOf(session);
  const dead = state === "stuck" || state === "futile" || state === "lost";
  byId("ending").hidden = !dead;
  byId("offer").hidden = state !== "finishable";
  setText(byId("ending-title"), dead ? t(`ending.${state}`) : "");
  setText(byId("ending-detail"), dead ? t(`ending.${state}.detail`) : "");

  const victory = byId("victory");
  const appears = victory.hidden && state === "won";
  victory.hidden = state !== "won";
  if (session && state === "won") setText(byId("score"), score(session));
  if (appears) celebrate(byId("celebration"));
  if (victory.hidden) byId("celebration").replaceChildren();

  // A region that has only just appeared is not read out, so the news goes through one that is always there.
  const news = { won: ["victory-title", "score"], finishable: ["offer-text"] }[String(state)];
  const said = (dead ? ["ending-title", "ending-detail"] : (news ?? [])).map((id) => byId(id).textContent);
  setText(byId("verdict"), said.join(" "));
}

/** @param {import("../history/session.js").GameSession} session */
function stateOf({ game: { position }, deadEnd }) {
  if (isWon(position)) return "won";
  if (finishingLine(position)) return "finishable";
  return deadEnd ?? "playing";
}

/** @param {import("../history/session.js").GameSession} session */
function score({ game, elapsed }) {
  const moves = t("count.moves", { count: game.line.cursor });
  return elapsed >= 1000 ? t("ending.won.detail", { moves, time: clockTime(elapsed) }) : moves;
}
