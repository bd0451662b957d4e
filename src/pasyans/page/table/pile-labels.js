// The words for a pile and what lies in it. They name only cards that lie face up.

import { FOUNDATIONS, isColumn, suitOfFoundation, WHOLE_SUIT } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { t } from "../texts/texts.js";
import { cardName } from "../widgets/cards.js";

/** @import { Position } from "../core/position.js" */

/** @param {string} name */
export function pileName(name) {
  if (isColumn(name)) return t("pile.column", { number: name });
  return FOUNDATIONS.includes(name)
    ? t("pile.foundation", { suit: t(`card.suit.${suitOfFoundation(name)}`) })
    : t(`pile.${name}`);
}

/** All that a sighted player sees of it, the top card last. @param {Position} position @param {string} name */
export function describePile(position, name) {
  const cards = position.piles[name];
  const names = cards.filter((card) => card.up).map((card) => cardName(card.face));
  let parts = names.slice(-1);
  if (name === "stock")
    parts = cards.length ? stockLines(position) : [t("pile.empty"), ...stockLines(position).slice(1)];
  else if (name === "home") parts = names.filter((_, index) => index % WHOLE_SUIT === WHOLE_SUIT - 1);
  else if (name === "waste" && cards.length) parts.unshift(t("count.cards", { count: cards.length }));
  else if (isColumn(name)) {
    const count = cards.length - names.length;
    parts = count ? [t("count.face_down", { count }), ...names] : names;
  }
  return `${pileName(name)}: ${parts.join(", ") || t("pile.empty")}`;
}

/** @param {Position} position @param {string} name any but the stock */
export function describeTop({ piles }, name) {
  const card = piles[name].at(-1);
  return `${pileName(name)}: ${card ? cardName(card.face) : t("pile.empty")}`;
}

/** What is left in the stock. @param {Position} position */
export function stockLines(position) {
  const count = position.piles.stock.length;
  return [count ? t("count.cards", { count }) : t("stock.empty"), ...gameOf(position).stockCaption(position)];
}
