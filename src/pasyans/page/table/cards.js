// The cards' elements: puts each in its pile and its place, and sends it there in flight.

import { isColumn } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { printStyle } from "../widgets/cards.js";
import { flightOf, openingDeal } from "./animation-plan.js";
import { CardView } from "./card-view.js";
import { isAt, spotsOf } from "./geometry.js";

/** @import { Card, Position } from "../core/position.js" */

/**
 * @typedef {"still" | "move" | "deal"} Motion
 * @typedef {object} Scene
 * @property {import("../core/layout.js").Frame} frame
 * @property {number} floor which no column may pass
 * @property {Position} position
 * @property {Position} shown the same, but with any hidden cards that are revealed face up
 * @property {Position} [midway] where the cards stop before the automatic moves take them on
 */

// A pile shows only its top few cards; the rest need not be painted.
const PAINTED_DEPTH = 4;

export class Cards {
  /** By card id. @type {CardView[]} */
  views = [];
  #piles;

  /** @param {Position} position @param {import("./piles.js").Piles} piles */
  constructor(position, piles) {
    this.#piles = piles;
    for (const card of Object.values(position.piles).flat()) this.views[card.id] = new CardView();
  }

  /** @param {Scene} scene @param {Motion} motion */
  show({ frame, floor, position, shown, midway }, motion) {
    const spots = spotsOf(frame, shown, floor);
    const stops = midway && spotsOf(frame, midway, floor);
    const print = printStyle(frame.face, frame.ratio);
    // Every read comes before any write, so that the browser works out styles once.
    const changes = Object.entries(shown.piles).flatMap(([to, cards]) => {
      const shaded = isColumn(to) ? (gameOf(position).shadedCards?.(position.piles[to]) ?? 0) : 0;
      return cards.map((card, index) => {
        const view = this.views[card.id];
        const moved = motion === "still" || view.pile !== to || view.held || !isAt(view.spot, spots[card.id]);
        const start = moved ? view.seenAt : view.spot;
        return { card, view, index, to, from: view.pile, fromIndex: view.index, moved, start, shaded };
      });
    });
    const dealt = motion === "deal" ? changes.filter(({ to }) => isColumn(to)) : [];
    const dealing = openingDeal(dealt);

    for (const change of changes) {
      const { card, view, index, from, to, moved, start, shaded } = change;
      const [cards, spot] = [position.piles[to], spots[card.id]];
      const { up } = cards[index];
      const isUnder = (/** @type {number} */ depth) =>
        index + depth < cards.length && isAt(spots[cards[index + depth].id], spot);
      /** @type {import("./card-view.js").Flight | undefined} */
      let flight = dealing[dealt.indexOf(change)];
      // Of many cards drawn at once, those that end up covered need not be seen to travel.
      const isPassed = from === "stock" && to === "waste" && isUnder(1);
      if (motion === "move" && !isPassed)
        flight = view.held && from === to ? { layer: index } : flightOf(change, stops?.[card.id]);
      view.turn(card.up ? card.face : null, print, flight && (flight.delay ?? 0));
      const next = isColumn(to) && cards[index + 1];
      view.uncover(print, next ? (100 * (spots[next.id].y - spot.y)) / frame.width : Infinity);
      view.joinPile(to, index, index ? this.views[cards[index - 1].id].element : this.#piles.get(to).firstElementChild);
      view.setClasses({
        revealed: card.up && !up,
        overlapped: frame.face !== "full" && Boolean(next),
        shaded: up && index < shaded,
        covered: isUnder(1),
        buried: isUnder(PAINTED_DEPTH),
      });
      const isOnShow = isColumn(to) || (to !== "stock" && (to === "home" ? !isUnder(1) : index === cards.length - 1));
      view.setHooks(isOnShow && (card.up ? card.face : "??"));
      if (moved) view.place(frame.piles[to], spot);
      if (moved && flight) view.fly(motion === "deal" ? frame.piles.stock : start, flight);
    }
    Promise.allSettled(this.views.flatMap((view) => view.motions).map((motion) => motion.finished)).then(() => {
      for (const view of this.views) view.rest();
    });
  }

  /** Gives these cards, and no others, a mark. @param {"selected" | "fits" | "shown"} mark @param {Card[]} cards */
  mark(mark, cards) {
    const ids = cards.map((card) => card.id);
    for (const [id, view] of this.views.entries()) view.element.classList.toggle(mark, ids.includes(id));
  }
}
