// A review's answer in words. It claims no more than was proved, and does not call bad luck a mistake.

import { nameMove } from "../coach/sentence.js";
import { isWon } from "../core/rules.js";
import { t } from "../texts/texts.js";

/**
 * @param {import("../core/game.js").Game} game @param {import("../engine/client.js").Review} review
 * @returns {import("../coach/coach-bar.js").Message}
 */
export function findings(game, { start, losing_move, proved, winnable_through, lost_from, coach }) {
  const { moves } = game.line;
  /** @param {string} sign @param {string} name */
  const plainly = (sign, name) => ({ sign, lead: t(`review.${name}`), text: t(`review.${name}.detail`) });

  if (isWon(game.positionAt(moves.length))) return plainly("winnable", "won");
  if (winnable_through === moves.length) return plainly("winnable", "alive");
  if (start === "unwinnable") return plainly("unwinnable", "never");
  if (losing_move === null) {
    const known = winnable_through === null ? "undecided" : winnable_through ? "until" : "at_first";
    const lead = t(`review.${known}`, { number: Number(winnable_through) });
    const lostBy = lost_from === null ? "" : t("review.lost_by", { number: lost_from });
    return { sign: "unknown", lead, text: `${lostBy} ${t("review.no_blame")}`.trim() };
  }
  const move = nameMove(game.positionAt(losing_move - 1), moves[losing_move - 1]);
  if (!proved) {
    // The move may have been sound, so the coach's is called neither better nor as bad.
    return {
      sign: "unknown",
      lead: t("review.lost_between", { number: losing_move, last: Number(lost_from) }),
      text: t("review.unproved", { number: losing_move, move }),
      small: coach ? t(coach === "same" ? "review.coach.same_there" : "review.coach.other_there") : "",
    };
  }
  const unlucky = coach === "same" || coach === "also_loses";
  return {
    sign: "unwinnable",
    lead: t("review.lost_at", { number: losing_move, move }),
    text: t("review.proved"),
    small: [unlucky && t("review.unlucky"), coach && t(`review.coach.${coach}`)].filter(Boolean).join(" "),
  };
}
