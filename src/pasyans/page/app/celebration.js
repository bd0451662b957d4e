// A win: the court cards spread into a fan, under a shower of suits. With reduced motion there is just the fan.

import { suitIcon } from "../art/deck.js";
import { element } from "../browser/dom.js";
import { SUITS } from "../core/position.js";
import { cardFan } from "../widgets/cards.js";
import { durationFactor } from "../widgets/theme.js";

const FAN = ["JC", "JD", "QS", "QH", "KC", "KD", "KS", "KH", "QC", "QD", "JS", "JH"];
const FAN_DEGREES = 9.5;
const SPARKS = 48;
// The last cards have to land first.
const WAIT_MS = 450;

/** @param {HTMLElement} stage */
export function celebrate(stage) {
  const cards = cardFan(FAN, FAN_DEGREES);
  stage.replaceChildren(...cards);
  if (!durationFactor()) return;

  for (const [index, card] of cards.entries()) {
    const closed = `rotate(${(-FAN.length / 2) * FAN_DEGREES}deg)`;
    const timing = { delay: WAIT_MS, duration: 500 + 60 * index, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
    card.animate({ transform: [closed, card.style.transform] }, { ...timing, fill: "backwards" });
  }
  for (let count = 0; count < SPARKS; count++) stage.prepend(spark(SUITS[count % SUITS.length], count / SPARKS));
}

/** Thrown up from behind the fan, it falls off the table. @param {string} suit @param {number} turn from 0 to 1 */
function spark(suit, turn) {
  const node = element("span", `spark suit-${suit}`);
  node.innerHTML = suitIcon(suit);
  const [across, up, spin] = [110 * Math.random() - 55, 18 + 22 * Math.random(), 900 * Math.random() - 450];
  const frames = Array.from({ length: 17 }, (_, step) => {
    const time = step / 16;
    const height = up * ((3 * time - 1) ** 2 - 1);
    return {
      transform: `translate(${across * time}vw, ${height}vh) rotate(${spin * time}deg) scale(${Math.min(1, 8 * time)})`,
    };
  });
  node.animate(frames, { delay: WAIT_MS + 1200 * turn, duration: 2200 }).onfinish = () => node.remove();
  return node;
}
