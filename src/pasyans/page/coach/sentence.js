// Sentences about cards, in which each is marked as [TD]: drawn for the eye, and named in full for the ear.

import { suitIcon } from "../art/deck.js";
import { aria, element } from "../browser/dom.js";
import { clamp } from "../core/layout.js";
import { columnsOf, isHome, parseMove } from "../core/position.js";
import { endsOf } from "../core/rules.js";
import { pileName } from "../table/pile-labels.js";
import { language, t } from "../texts/texts.js";
import { cardName, printStyle } from "../widgets/cards.js";
import { cardDrawnTo, isStockMove, stepsOf } from "./plan-steps.js";
import { declined } from "./russian-cases.js";

/** @import { Position } from "../core/position.js" */

const MARK = /\[([2-9TJQKA][CDHS])\]/g;
/** @type {Record<string, string>} */
const RUSSIAN = { A: "Т", J: "В", Q: "Д", K: "К" };

/** @param {string} sentence */
export const spoken = (sentence) =>
  sentence.replace(MARK, (_, face, place) =>
    language() === "ru" ? declined(cardName(face), sentence.slice(0, place)) : cardName(face),
  );

/** The columns that it names. @param {string} sentence @returns {string[]} */
const columnsIn = (sentence) => sentence.replace(MARK, "").match(/\b[1-9]\b(?!%)/g) ?? [];

/**
 * Numbers only the columns that it names, as more would be taken for a plan's steps.
 * @param {import("../table/table.js").Table} table @param {string} [sentence] @param {boolean} [orAll] if it names none
 */
export function numberColumns(table, sentence = "", orAll = false) {
  const named = columnsIn(sentence);
  table.piles.mark("unnamed", named.length ? columnsOf(table.position).filter((name) => !named.includes(name)) : []);
  table.showNumbers(named.length > 0 || orAll);
}

/** @param {string} sentence */
export const drawn = (sentence) =>
  sentence
    .replaceAll(" —", "\u00a0—")
    .replace(/ (?=\d)/g, "\u00a0")
    .split(MARK)
    .map((part, index) => (index % 2 ? smallCard(part) : part));

/** @param {string} face */
function smallCard(face) {
  const [rank, suit] = face;
  const letter = rank === "T" ? "10" : (printStyle("compact").russian && RUSSIAN[rank]) || rank;
  const card = element("span", `small-card art-suit-${suit}`, letter);
  card.insertAdjacentHTML("beforeend", suitIcon(suit));
  return aria(card, { role: "img", label: cardName(face) });
}

/** Such as "[7S] onto [8H]". @param {Position} position @param {string} move */
export function nameMove(position, move) {
  const { piles, deal } = position;
  if (move === "r") return t("advice.move.redeal");
  if (move === "d") return t("advice.move.stock", { game: deal.game });
  const { from, to, size } = endsOf(position, move);
  const [card, onto] = [piles[from].at(-size), piles[to].at(-1)].map((each) => each && `[${each.face}]`);
  if (to === "home") return t("advice.move.collect", { suit: t(`card.suit.${card?.[2]}`) });
  const place = isHome(to) ? "home" : onto ? "onto" : "gap";
  return t(`advice.move.${place}`, { card: String(card), onto: String(onto) });
}

/** Each step of a plan, such as "drawing to [7S]". @param {Position} position @param {string[]} plan */
export const nameSteps = (position, plan) =>
  stepsOf(position, plan).map((step) => {
    const face = cardDrawnTo(step);
    if (!face) return nameMove(step.position, step.moves.includes("r") ? "r" : step.moves[0]);
    return t(step.moves.includes("r") ? "advice.move.redeal_to" : "advice.move.draw_to", { card: `[${face}]` });
  });

/** What the numbered arrows show, for someone who cannot see them. @param {Position} position @param {string[]} plan */
export function describePlan(position, plan) {
  const names = nameSteps(position, plan);
  if (names.length < 2) return [];
  const steps = names.map((move, index) => t("advice.plan.step", { number: index + 1, move }));
  return [t("advice.plan", { count: names.length }), ...steps];
}

/** Odds are an estimate, so they never read as a certainty. @param {number} odds from 0 to 1 */
export const formatOdds = (odds) => `${clamp(1, Math.round(100 * odds), 99)}%`;

/** What the arrow shows, for someone who cannot see it. @param {string} move */
export function nameEnds(move) {
  if (isStockMove(move)) return t("lesson.keys", { keys: t("keys.space") });
  const { from, to, size } = parseMove(move);
  const cards = t("count.cards", { count: size });
  const source = size > 1 ? `${pileName(from)}, ${cards}` : pileName(from);
  const target = to === "f" ? t("advice.ends.home") : pileName(to);
  return t("advice.ends", { from: source.toLowerCase(), to: target.toLowerCase() });
}
