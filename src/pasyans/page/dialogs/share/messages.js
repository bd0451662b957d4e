// The words that go to a friend: a deal, a position or a result. `pasted.js` reads them back.

import { isStandard } from "../../core/deal.js";
import { progressOf } from "../../core/position.js";
import { isWon } from "../../core/rules.js";
import { dailyOf } from "../../deals/lists.js";
import { HELP } from "../../history/document.js";
import { fragmentOf } from "../../links/parse.js";
import { dayName, numberedName } from "../../texts/deal-name.js";
import { describeRules, describeScore, t } from "../../texts/texts.js";

/** @import { Deal } from "../../core/position.js" */
/** @import { GameSession } from "../../history/session.js" */
/** @import { Summary } from "../../history/summary.js" */

/** @typedef {{text: string, url?: string}} Message with a `url`, the text is only its caption */

/** @param {Deal} deal one with a number @param {string[]} moves @param {string | null} page its address, if a friend can reach it @returns {Message} */
export function dealMessage(deal, moves, page) {
  const position = moves.length ? [t("share.position", { count: moves.length })] : [];
  const lines = [...heading(deal, page), ...position];
  if (page) return { text: lines.join("\n"), url: page + fragmentOf(deal, { moves }) };
  if (moves.length) lines.push(`${t("share.moves")} ${moves.join(" ")}.`);
  return { text: [...lines, t("share.how")].join("\n") };
}

/**
 * With no moves or cards in it. The link is part of the text, as some apps would send a `url` alone.
 * @param {GameSession} session won or at a dead end @param {Summary[]} summaries of the games with its cards
 * @param {string | null} page @returns {Message}
 */
export function resultMessage(session, summaries, page) {
  const { game, document } = session;
  // Help taken after a win is no part of it, though the player has stepped back and forth since.
  const line = session.wonLine ?? session.line;
  const help = HELP.filter((kind) =>
    [document, ...summaries].some(({ help }) => (help[kind] ?? Infinity) <= line.order),
  );
  const isImported = document.origin === "import";
  const notes = [...(isImported ? ["imported"] : []), ...help].map((name) => t(`share.help.${name}`));
  if (!notes.length) notes.push(t("share.help.none"));
  if (line.undos) notes.push(t("share.undos", { count: line.undos }));
  const isRetry = summaries.some(({ id, began }) => id !== document.id && began && began.order < line.order);
  if (isRetry) notes.push(t("share.retry"));

  const score = describeScore(game.line.cursor, isImported ? 0 : line.elapsed_ms);
  const { unit, home, total } = progressOf(game.position);
  const outcome = isWon(game.position)
    ? t("share.won", { score })
    : t("share.lost", { progress: t(`progress.${unit}`, { home, total }) });
  const lines = [...heading(game.deal, page), outcome, notes.join(" ")];
  if (game.deal.number) lines.push(page ? page + fragmentOf(game.deal) : t("share.how"));
  return { text: lines.join("\n") };
}

/** With no link to carry them, the number and the rules are always spelt out. @param {Deal} deal @param {string | null} page */
function heading(deal, page) {
  const daily = dailyOf(deal);
  const names = [t("app.name"), t(`game.${deal.game}`)];
  if (daily) names.push(t("share.daily", { day: dayName(daily.day, "long") }));
  if (!daily || !page) names.push(numberedName(deal));
  const hasRules = !page || !isStandard(deal.game, deal.rules);
  return [names.join(" · "), ...(hasRules ? [`${t("share.rules")} ${describeRules(deal.game, deal.rules)}.`] : [])];
}
