// Select, then place: how the keyboard moves cards, and a pointer too if the player likes it so.

import { fitting, groupOf, liftRefusal, onDrop, targets } from "../core/intent.js";
import { cardsOf, isHome, rank } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { settings } from "../sync/settings.js";
import { describePile } from "../table/pile-labels.js";
import { t } from "../texts/texts.js";
import { note } from "../widgets/notes.js";
import { announce, announceSelection } from "./screen-reader.js";

/** @import { Group } from "../core/position.js" */

export class CardSelection {
  /** @type {Group | null} */
  #selected = null;
  #play;

  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.#play = play;
  }

  get #position() {
    return this.#play.game.position;
  }

  /** A click on a card. @param {Group} group @returns {boolean} whether cards moved */
  click(group) {
    const selected = this.#selected;
    if (selected && selected.pile !== group.pile) {
      const changedMind = !this.#tailFor(selected, targetName(group.pile)) && targets(this.#position, group).length;
      if (!changedMind) return this.place(targetName(group.pile));
    }
    this.clear();
    if (!settings.select_first || liftRefusal(this.#position, group)) return this.#play.send(group);
    if (selected?.pile !== group.pile || selected.index !== group.index) this.#select(group);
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
    } else if (selected && pile !== "waste") this.place(targetName(pile));
    else if (isHome(pile)) announce(describePile(this.#position, pile));
    else if (this.#position.piles[pile].length) this.#select(this.#likeliest(pile));
    else note(t(pile === "waste" ? "error.waste_empty" : "error.empty_column", { game: this.#position.deal.game }));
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

  /** @param {import("../core/game-description.js").Tile["tap"]} action @returns {boolean} whether cards moved */
  useTile(action) {
    // While the table is behind the game, its tiles are out of date.
    if (this.#play.table.position !== this.#position) return false;
    return "pile" in action ? this.click(action) : this.#play.carryOut(action);
  }

  /** Sends the card home. With none under the pointer, it uses the game's first tool. @param {Group | null} group */
  rightClick(group) {
    this.clear();
    if (group && group.pile !== "stock" && !isHome(group.pile)) this.#play.drop(group, "f");
    else this.#play.useTool(gameOf(this.#position).tools?.[0]);
  }

  /** @param {1 | -1} cards more or fewer */
  resize(cards) {
    const selected = this.#selected;
    if (!selected) return;
    const group = this.#tails(selected.pile).find(({ index }) => index === selected.index - cards);
    const refusal = group && liftRefusal(this.#position, group);
    if (refusal) note(t(refusal, { game: this.#position.deal.game }));
    else this.#select(group ?? selected);
  }

  /** @returns {boolean} whether anything was selected */
  clear() {
    if (!this.#selected) return false;
    this.#selected = null;
    this.#play.table.cards.mark("selected", []);
    this.#play.table.piles.mark("option", []);
    this.pointAt(null);
    return true;
  }

  get hasSelection() {
    return this.#selected !== null;
  }

  /** Lights the cards that fit the one under the pointer, or else the selected one. @param {Group | null} group */
  pointAt(group) {
    const { table } = this.#play;
    const shown = settings.light_fits && (group ?? this.#selected);
    table.cards.mark("fits", shown ? fitting(table.position, shown) : []);
  }

  /** @param {Group} group */
  #select(group) {
    const { table } = this.#play;
    const places = targets(this.#position, group).map(({ pile }) => pile);
    this.#selected = group;
    table.cards.mark("selected", cardsOf(this.#position, group));
    table.piles.mark("option", places);
    this.pointAt(null);
    announceSelection(this.#position, group, places);
  }

  /** The face-up ends of a pile, the longest first. @param {string} pile @returns {Group[]} */
  #tails(pile) {
    const tails = this.#position.piles[pile].flatMap((card, index) => (card.up ? [{ pile, index }] : []));
    return pile === "waste" ? tails.slice(-1) : tails;
  }

  /** @param {Group} selected @param {string} to */
  #tailFor(selected, to) {
    return [selected, ...this.#tails(selected.pile)].find((group) => onDrop(this.#position, group, to).moves);
  }

  /** The hinted cards, or else the longest end that has somewhere to go. An empty column counts only for one run that leaves a card behind. @param {string} pile */
  #likeliest(pile) {
    const { piles } = this.#position;
    const hinted = groupOf(this.#position, this.#play.table.suggestion);
    if (hinted?.pile === pile) return hinted;
    const gains = (/** @type {Group} */ group) =>
      targets(this.#position, group).some(
        ({ to }) =>
          to === "f" || piles[to].length || (group.index && onDrop(this.#position, group, to).moves?.length === 1),
      );
    return this.#tails(pile).find(gains) ?? { pile, index: piles[pile].length - 1 };
  }
}

/** In a move, "f" stands for any of the home piles. @param {string} pile */
const targetName = (pile) => (isHome(pile) ? "f" : pile);
