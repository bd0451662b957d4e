// The end of a game: the offer to finish it, a dead end, or the win.

import { byId, setText } from "../browser/dom.js";
import { progressOf } from "../core/position.js";
import { isWon } from "../core/rules.js";
import { describeScore, language, t } from "../texts/texts.js";

/** @import { GameSession } from "../history/session.js" */

/** The position whose ending shows. @type {object | undefined} */
let position;
let isRevealed = false;
let isCelebrated = false;
/** The latest request for achievements. The answer to an older one is dropped. @type {{language: string} | null} */
let achievementsRequest = null;

/** @param {GameSession | null} session null while no ending is to be shown */
export function showEnding(session, offersFinish = false) {
  const state = offersFinish ? "finishable" : session && (isWon(session.game.position) ? "won" : session.deadEnd);
  const isDead = state === "stuck" || state === "futile" || state === "lost";
  if (position !== session?.game.position) {
    position = session?.game.position;
    isRevealed = false;
    isCelebrated = Boolean(session?.takeFreshWin());
    achievementsRequest = null;
    for (const id of ["celebration", "earned", "earned-said"]) byId(id).replaceChildren();
    if (isCelebrated) celebrate(position);
  }
  byId("ending").hidden = !isDead;
  byId("offer").hidden = state !== "finishable";
  byId("victory").hidden = state !== "won";
  if (session && isDead) showLoss(session, state);
  if (session && state === "won") showWin(session);

  // A region that has only just appeared is not read out, so the text goes through one that is always there.
  const winIds = { won: ["victory-title", "score"], finishable: ["offer-text"] }[String(state)] ?? [];
  const spokenIds = isDead ? ["ending-title", "ending-detail", "ending-progress"] : winIds;
  setText(byId("ending-said"), spokenIds.map((id) => byId(id).textContent).join(" "));
}

/**
 * Turns the face-down cards of a dead end up, or back. Help marks only the steps that follow it, so a game that is
 * left as it is has had none.
 * @param {GameSession} session @param {import("../table/table.js").Table} table
 */
export function toggleHiddenCards(session, table) {
  if (byId("ending").hidden) return;
  isRevealed = !isRevealed;
  session.markHelp("solver");
  table.revealHidden(isRevealed);
  showEnding(session);
}

/** @param {object | undefined} won the position */
async function celebrate(won) {
  const module = await import("./celebration.js").catch(() => null);
  if (won === position) module?.celebrate(byId("celebration"));
}

/** @param {GameSession} session @param {string} state */
function showLoss({ game }, state) {
  const { unit, home, total, hidden } = progressOf(game.position);
  const parts = [t(`progress.${unit}`, { home, total }), ...(hidden ? [t("progress.hidden", { hidden })] : [])];
  setText(byId("ending-title"), t(`ending.${state}`));
  setText(byId("ending-detail"), t(`ending.${state}.detail`));
  setText(byId("ending-progress"), isRevealed ? t("ending.revealed") : `${parts.join(". ")}.`);
  setText(byId("reveal"), t(isRevealed ? "action.conceal" : "action.reveal"));
  byId("reveal").hidden = !hidden;
}

/** @param {GameSession} session */
function showWin(session) {
  byId("victory").classList.toggle("celebrated", isCelebrated);
  setText(byId("victory-title"), t(isCelebrated ? "ending.won" : "ending.won.quiet"));
  setText(byId("score"), describeScore(session.game.line.cursor, session.elapsed));
  if (achievementsRequest?.language !== language()) showAchievements(session);
}

/** Again whenever the games change: the win may not be stored yet, and a sync may bring a better one. @param {GameSession | null} session */
export async function showAchievements(session) {
  if (!session || byId("victory").hidden) return;
  const request = { language: language() };
  achievementsRequest = request;
  // Should the module not load, the win shows without them.
  const module = await import("./achievement-list.js").catch(() => null);
  const items = (await module?.achievementItems(session)) ?? [];
  if (request !== achievementsRequest) return;
  byId("earned").replaceChildren(...items);
  setText(byId("earned-said"), items.map((item) => ` ${item.textContent}.`).join(""));
}
