// Tells a screen reader what happens on the table. It names only cards that lie face up.

import { byId, element } from "../browser/dom.js";
import { columnsOf, formatMove, isColumn, parseMove } from "../core/position.js";
import { drawsToWaste, endsOf, isWon, playAlone } from "../core/rules.js";
import { describePile, describeTop, pileName, stockLines } from "../table/pile-labels.js";
import { pileNames } from "../table/piles.js";
import { capitalised, t } from "../texts/texts.js";
import { cardName } from "../widgets/cards.js";

/** @import { Card, Group, Position, Transfer } from "../core/position.js" */

/** @param {string[]} sentences */
export function announce(...sentences) {
  byId("spoken").replaceChildren();
  announceAlso(...sentences);
}

/** @param {string[]} sentences */
export function announceAlso(...sentences) {
  const text = sentences.map((sentence) => capitalised(sentence).replace(/[^.!?…]$/, "$&.")).join(" ");
  // A new element, so that the same words are said again.
  byId("spoken").append(element("p", "", text));
}

/** The moves made since that one. @param {import("../core/game.js").Game} game @param {number} from */
export function announceMoves(game, from) {
  const { moves, cursor } = game.line;
  // Of many draws only the last matters, and of a finish only the win, which has its own announcement.
  const first = isWon(game.position) ? cursor - 1 : from;
  const step = moves.slice(first, cursor);
  const [before, transfers] = [game.positionAt(first), step.map(parseMove)];
  const isOneStep = step.length > 1 && step.length === game.stepBack;
  if (isOneStep && transfers.every(({ from, to }) => isColumn(from) && isColumn(to)))
    return announce(...describeMove(before, asOneMove(transfers), game.position));
  const sentences = step.flatMap((move, offset, made) => {
    const ply = first + offset;
    if (move === "d" && made[offset + 1] === "d" && drawsToWaste(before)) return [];
    return describeMove(game.positionAt(ply), move, game.positionAt(ply + 1));
  });
  announce(...sentences);
}

/** @param {Position} before @param {Position} after */
export function announceReturn(before, after) {
  const changed = pileNames(after).filter((pile) => before.piles[pile] !== after.piles[pile]);
  announce(
    t("say.undone"),
    ...changed.map((pile) => (pile === "stock" || changed.length <= 2 ? describePile : describeTop)(after, pile)),
  );
}

/** @param {Position} position @param {Group} group @param {string[]} places */
export function announceSelection(position, { pile, index }, places) {
  const where = places.map((name) => pileName(name).toLowerCase()).join(", ");
  announce(
    t("say.selected", { cards: nameCards(position.piles[pile].slice(index)) }),
    where ? t("say.can_go", { where }) : t("say.nowhere"),
  );
}

/** Every card that is free to move. @param {Position} position @param {string[]} first what to say before them */
export function announceTable(position, ...first) {
  const open = pileNames(position).filter((pile) => pile === "waste" || isColumn(pile));
  announce(...first, ...open.map((pile) => describeTop(position, pile)), describePile(position, "stock"));
}

/** @param {Card[]} cards */
function nameCards(cards) {
  const [first, last] = [cards[0], cards[cards.length - 1]].map((card) => cardName(card.face));
  return cards.length > 1 ? t("say.group", { cards: t("count.cards", { count: cards.length }), first, last }) : first;
}

/** A group may go in parts, by way of empty columns. Only its start and its end are announced. @param {Transfer[]} transfers */
function asOneMove(transfers) {
  const [{ from }, { to }] = [transfers[0], transfers[transfers.length - 1]];
  return formatMove({ from, to, size: transfers.reduce((sum, each) => sum + (each.from === from ? each.size : 0), 0) });
}

/** @param {Position} before @param {string} move @param {Position} after */
function describeMove(before, move, after) {
  const columns = columnsOf(after);
  const sentences = [];
  if (move === "r") sentences.push(describePile(after, "stock"));
  else if (move === "d") {
    const dealt = playAlone(before, move);
    const piles = pileNames(dealt).filter((pile) => dealt.piles[pile].length > before.piles[pile].length);
    sentences.push(...piles.map((pile) => describeTop(dealt, pile)));
    if (!after.piles.stock.length) sentences.push(stockLines(after).join(", "));
  } else {
    const { from, to, size } = parseMove(move);
    const cards = nameCards(before.piles[from].slice(-size));
    if (to !== "f") sentences.push(t("say.moved", { cards, number: to }));
    else if (endsOf(before, move).to !== "home") sentences.push(t("say.home", { cards }));
    if (from === "waste") sentences.push(describeTop(after, from));
  }
  if (after.piles.home !== before.piles.home) {
    const kings = after.piles.home.slice(before.piles.home.length).filter((card) => card.face[0] === "K");
    sentences.push(...kings.map((king) => t("say.collected", { suit: t(`card.suit.${king.face[1]}`) })));
  }
  for (const column of columns.filter((name) => after.piles[name].length < before.piles[name].length)) {
    const top = after.piles[column].at(-1);
    const turned = top && !before.piles[column][after.piles[column].length - 1].up;
    sentences.push(turned ? t("say.turned", { card: cardName(top.face), number: column }) : describeTop(after, column));
  }
  return sentences;
}
