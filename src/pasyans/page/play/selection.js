// Select, then place: how the keyboard moves cards, and a pointer too if the player likes it so.

import { fitting, gripOf, liftRefusal, onDrop, targets } from "../core/intent.js";
import { isHome, rank } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { describePile } from "../table/pile-labels.js";
import { t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";
import { announce, announceSelection } from "./screen-reader.js";

/** @typedef {import("../core/intent.js").Grip} Grip */

export class Picker {
  /** @type {Grip | null} */
  #selected = null;
  #play;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.#play = play;
  }

  get #position() {
    return this.#play.game.position;
  }

  /** A click on a card. @param {Grip} grip @returns {boolean} whether cards moved */
  click(grip) {
    const selected = this.#selected;
    if (selected && selected.pile !== grip.pile) {
      const changedMind = !this.#tailFor(selected, place(grip.pile)) && targets(this.#position, grip).length;
      if (!changedMind) return this.place(place(grip.pile));
    }
    this.clear();
    if (!settings.select_first || liftRefusal(this.#position, grip)) return this.#play.send(grip);
    if (selected?.pile !== grip.pile || selected.index !== grip.index) this.#select(grip);
    return false;
  }

  /** A pile named by a key or a screen reader. Named twice, its cards go to their best place. @param {string} pile */
  choose(pile) {
    if (pile === "stock") return void this.#play.stock();
    this.#play.settle();
    const selected = this.#selected;
    if (selected?.pile === pile) {
      this.clear();
      this.#play.send(selected);
    } else if (selected && pile !== "waste") this.place(place(pile));
    else if (isHome(pile)) announce(describePile(this.#position, pile));
    else if (this.#position.piles[pile].length) this.#select(this.#likeliest(pile));
    else note(t(pile === "waste" ? "error.waste_empty" : "error.empty_column"));
  }

  /** Moves as many of the selected pile's cards as fit there. @param {string | undefined} to a column, "f", or bare felt */
  place(to) {
    const selected = this.#selected;
    this.clear();
    if (!selected || !to || to === selected.pile) return false;
    // If none do, the refusal is that of the cards which the player most likely meant.
    const cards = this.#position.piles[selected.pile];
    const onto = this.#position.piles[to]?.at(-1);
    const meant = this.#tails(selected.pile).findLast(({ index }) => onto && rank(cards[index]) + 1 === rank(onto));
    return this.#play.drop(this.#tailFor(selected, to) ?? meant ?? selected, to);
  }

  /** A click on one of Harp's tiles, as in `Play.drawUpTo`. @param {number | null} draws @returns {boolean} whether cards moved */
  clickSeen(draws) {
    if (draws !== 0) return this.#play.drawUpTo(draws);
    return this.click({ pile: "waste", index: this.#position.piles.waste.length - 1 });
  }

  /** Sends the card home, or with none under the pointer all safe cards. @param {Grip | null} grip */
  rightClick(grip) {
    this.clear();
    if (grip && grip.pile !== "stock" && !isHome(grip.pile)) this.#play.drop(grip, "f");
    else this.#play.sendSafeCards();
  }

  /** @param {1 | -1} cards more or fewer */
  resize(cards) {
    const selected = this.#selected;
    if (!selected) return;
    const grip = this.#tails(selected.pile).find(({ index }) => index === selected.index - cards);
    const refusal = grip && liftRefusal(this.#position, grip);
    if (refusal) note(t(refusal));
    else this.#select(grip ?? selected);
  }

  /** @returns {boolean} whether anything was selected */
  clear() {
    if (!this.#selected) return false;
    this.#selected = null;
    this.#play.table.light("selected", []);
    this.#play.table.mark("option", []);
    this.pointAt(null);
    return true;
  }

  get hasSelection() {
    return this.#selected !== null;
  }

  /** Lights the cards that fit the one under the pointer, or else the selected one. @param {Grip | null} grip */
  pointAt(grip) {
    const { table } = this.#play;
    const shown = settings.light_fits && (grip ?? this.#selected);
    table.light("fits", shown ? fitting(table.position, shown) : []);
  }

  /** @param {Grip} grip */
  #select(grip) {
    const { table } = this.#play;
    const places = targets(this.#position, grip).map(({ pile }) => pile);
    this.#selected = grip;
    table.light("selected", this.#position.piles[grip.pile].slice(grip.index));
    table.mark("option", places);
    this.pointAt(null);
    announceSelection(this.#position, grip, places);
  }

  /** The face-up ends of a pile, the longest first. @param {string} pile @returns {Grip[]} */
  #tails(pile) {
    const tails = this.#position.piles[pile].flatMap((card, index) => (card.up ? [{ pile, index }] : []));
    return pile === "waste" ? tails.slice(-1) : tails;
  }

  /** @param {Grip} selected @param {string} to */
  #tailFor(selected, to) {
    return [selected, ...this.#tails(selected.pile)].find((grip) => onDrop(this.#position, grip, to).move);
  }

  /** The hinted cards, or else the longest end that has somewhere to go. An empty column counts only for one run that leaves a card behind. @param {string} pile */
  #likeliest(pile) {
    const { piles } = this.#position;
    const hinted = gripOf(this.#position, this.#play.table.suggestion);
    if (hinted?.pile === pile) return hinted;
    const gains = (/** @type {Grip} */ grip) =>
      targets(this.#position, grip).some(
        ({ to }) =>
          to === "f" || piles[to].length || (grip.index && onDrop(this.#position, grip, to).moves?.length === 1),
      );
    return this.#tails(pile).find(gains) ?? { pile, index: piles[pile].length - 1 };
  }
}

/** @param {string} pile */
const place = (pile) => (isHome(pile) ? "f" : pile);
