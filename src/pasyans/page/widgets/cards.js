// Cards away from the table: their names, and their pictures in the player's deck.

import { cardFace } from "../art/deck.js";
import { element } from "../browser/dom.js";
import { settings } from "../sync/settings.js";
import { language, t } from "../texts/texts.js";

/** @param {string} face such as "TD" */
export const cardName = ([rank, suit]) =>
  t("card.name", { rank: t(`card.rank.${rank}`), suit: t(`card.suit.${suit}`) });

/** @param {import("../art/deck.js").Style} style unless the player wants large print @returns {import("../art/deck.js").Print} */
export const printStyle = (style, ratio = 1.4) => ({
  ratio,
  style: settings.large_print ? "large" : style,
  russian: settings.indices === "auto" ? language() === "ru" : settings.indices === "russian",
});

/** As wide as `--card`, and silent to a screen reader. @param {string | null} face null for its back */
export function cardPicture(face, { compact = true } = {}) {
  const picture = element("span", `picture ${face ? "face" : "back"}`);
  if (face) picture.append(cardFace(face, printStyle(compact ? "compact" : "full")));
  return picture;
}

/** Pictures that are spread like a hand of cards. @param {string[]} faces @param {number} degrees between two */
export const cardFan = (faces, degrees, { compact = false } = {}) =>
  faces.map((face, index) => {
    const card = cardPicture(face, { compact });
    card.style.transform = `rotate(${(index - (faces.length - 1) / 2) * degrees}deg)`;
    return card;
  });
