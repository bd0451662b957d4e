// Harp's stock and waste, as far as the player has seen them. A click on a card of the stock draws up to it.

import { targets } from "../game/intent.js";
import { isStockSeen } from "../game/seen.js";
import { cardName, cardPicture } from "./cards.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { button, element } from "./dom.js";
import { t } from "./texts.js";

/** @typedef {import("../game/rules.js").Card} Card */

/** @param {import("../play/play.js").Play} play */
export function openSeenCards(play) {
  const { position } = play.game;
  const { stock, waste } = position.piles;
  /** Whether it could be played, were it on top of the waste. @param {Card} card */
  const hasPlace = (card) =>
    targets({ ...position, piles: { ...position.piles, waste: [card] } }, { pile: "waste", index: 0 }).length > 0;

  /** @param {Card} card @param {HTMLElement} holder */
  const item = (card, holder) => {
    const playable = hasPlace(card);
    holder.append(cardPicture(card.face));
    holder.classList.toggle("playable", playable);
    holder.ariaLabel = playable ? t("seen.playable", { card: cardName(card.face) }) : cardName(card.face);
    return element("li", "", holder);
  };
  /** @param {number} count */
  const drawButton = (count) =>
    button("", () => {
      closeDialog();
      if (play.game.position === position) play.draw(count);
    });
  const picture = () => Object.assign(element("span"), { role: "img" });

  const known = isStockSeen(position);
  const coming = known ? stock.toReversed().map((card, index) => item(card, drawButton(index + 1))) : [];
  const drawn = waste.map((card) => item(card, picture()));
  openDialog(
    { id: "seen", title: t("seen.title"), wide: true },
    ...(coming.length + drawn.length ? [element("small", "", t("seen.legend"))] : []),
    ...part(t("pile.stock"), stock.length, t(known ? "seen.stock" : "seen.unseen"), coming),
    ...part(t("pile.waste"), waste.length, t("seen.waste"), drawn),
  );
}

/** @param {string} name @param {number} count @param {string} words @param {HTMLElement[]} items */
function part(name, count, words, items) {
  const heading = element("h3", "", `${name}: ${count ? t("count.cards", { count }) : t("pile.empty")}`);
  const intro = element("div", "", heading, ...(count ? [element("p", "", words)] : []));
  return items.length ? [intro, element("ol", "", ...items)] : [intro];
}
