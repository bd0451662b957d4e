// A review's numbers in words. They claim no more than is known, and do not call bad luck a mistake.

import { language, t } from "../texts/texts.js";

/** @import { Analysis, Mistake } from "../engine/client.js" */

/** @typedef {"won" | "lost" | "unfinished"} Ending */

// A game was played well if it gave away less than this in odds, and was this accurate: with poor cards, even careless
// play has little to give away.
const SMALL_COST = 0.1;
const GOOD_ACCURACY = 75;

/** @param {number} odds */
export const points = (odds) => Math.round(100 * odds);

/** As "+12", "−7" or "0". @param {number} change in odds */
export const signed = (change) => (points(change) > 0 ? "+" : "") + String(points(change)).replace("-", "−");

/** What the new cards brought in all, and what the moves gave away. @param {Analysis} analysis */
export function totalsOf({ luck, costs }) {
  const sum = (/** @type {number[]} */ changes) => changes.reduce((total, change) => total + change, 0);
  return { luck: sum(luck), cost: sum(costs) };
}

/** What decided the game, and then the shares of luck and play. @param {Analysis} analysis @param {Ending} ending */
export function wordsOfGame(analysis, ending) {
  const { luck, cost } = totalsOf(analysis);
  const isClean =
    !analysis.mistakes.length && !analysis.habit && cost < SMALL_COST && analysis.accuracy >= GOOD_ACCURACY;
  const blame = ending !== "lost" || isClean ? "" : cost > -luck ? ".play" : ".luck";
  const lead = t(`review.${ending}${isClean ? ".clean" : blame}`);
  if (!analysis.is_reliable) return { lead, text: t("review.rough") };
  const [brought, given] = [points(luck), points(cost)];
  const cards = brought ? t(brought > 0 ? "review.cards.good" : "review.cards.bad", { count: Math.abs(brought) }) : "";
  const moves = given ? t("review.moves.cost", { count: given }) : t("review.moves.free");
  return { lead, text: `${cards || t("review.cards.even")}, ${moves}.` };
}

/**
 * What is wrong with the player's move, and the better one only if it is asked for.
 * @param {Analysis} analysis @param {Mistake} mistake @param {boolean} showsAnswer
 */
export function wordsOfMark({ is_reliable, odds }, { move: number, cost, texts, better_texts }, showsAnswer) {
  const [before, after] = [points(odds[number - 1]), points(Math.max(0, odds[number - 1] - cost))];
  return {
    lead: t(is_reliable && after < before ? "review.mark.cost" : "review.mark", { number, before, after }),
    reason: texts[language()],
    better: showsAnswer ? better_texts[language()] : "",
  };
}

/** @param {import("../engine/client.js").Proof} review the solver's @param {number} length of the game, in moves */
export function solverSentence({ winnable_through, lost_from }, length) {
  if (winnable_through === length) return t("review.solver.alive");
  if (lost_from === 0) return t("review.solver.never");
  if (winnable_through === null) return t("review.solver.undecided");
  const number = winnable_through + 1;
  return t(lost_from === number ? "review.solver.until" : "review.solver.at_least", { number });
}

/** Whether no search could add to it. @param {import("../engine/client.js").Proof} proof @param {number} length */
export const isSettled = ({ winnable_through, lost_from }, length) =>
  (winnable_through ?? -1) + 1 === (lost_from ?? length + 1);
