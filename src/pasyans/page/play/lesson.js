// A minute at the real table, on a few cards laid out to show what makes the game special. Nothing of it is saved.

import { button, element } from "../browser/dom.js";
import { readRules } from "../core/deal.js";
import { Game } from "../core/game.js";
import { isColumn } from "../core/position.js";
import { endsOf, opening } from "../core/rules.js";
import { t } from "../texts/texts.js";
import { clearNote, note } from "../widgets/notes.js";
import { announceAlso } from "./screen-reader.js";

export class Lesson {
  mode = /** @type {const} */ ("lesson");
  panel = element("div", "bar lesson");
  #words = element("p");
  #play;
  #tasks;
  #done = 0;

  /** @param {string} gameName @param {import("../core/game-description.js").Lesson} lesson @param {() => void} startPlaying */
  constructor(gameName, { columns, stock, tasks }, startPlaying) {
    const split = (/** @type {string} */ faces) => faces.split(/[ |]/).filter(Boolean);
    const rules = readRules(gameName);
    const deal = { game: gameName, rules, number: null, layout: { columns: columns.map(split), stock: split(stock) } };
    const start = opening(deal);
    columns.forEach((faces, column) => {
      for (const card of start.piles[column + 1].slice(split(faces.split("|")[0]).length)) card.up = true;
    });
    this.game = new Game(deal, { moves: [], cursor: 0 }, start);
    this.#tasks = tasks;
    this.#play = button("button primary", startPlaying);
    this.panel.append(this.#words, this.#play);
  }

  get title() {
    return t("lesson.title");
  }

  /** @param {import("../core/position.js").Intent} intent */
  admits({ moves, refusal }) {
    const task = this.#tasks.at(this.#done);
    if (refusal && refusal === task?.refusal) {
      clearNote();
      this.#done++;
      return false;
    }
    if (refusal || !task || String(moves) === task.move) return true;
    note(t("lesson.not_yet"));
    return false;
  }

  /** @param {string} move @param {boolean} [joins] */
  act(move, joins) {
    this.game.act(move, joins);
    this.#done = Math.min(this.#done + 1, this.#tasks.length);
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const task = this.#tasks.at(this.#done);
    const count = task ? `${t("lesson.step", { step: this.#done + 1, steps: this.#tasks.length })} ` : "";
    const words = t(`lesson.${task ? this.#done + 1 : "end"}`, { game: this.game.deal.game });
    const { from, to, size } = task ? endsOf(this.game.position, task.move) : { from: "", to: "", size: 0 };
    if (this.#words.textContent !== count + words) {
      this.#words.replaceChildren(element("b", "", count), words);
      const keys = from === "stock" ? t("keys.space") : `${from}, ${isColumn(to) ? to : "F"}`;
      announceAlso(count + words, task ? t("lesson.keys", { keys }) : t("lesson.keys.end"));
    }
    this.#play.textContent = t("action.play");
    this.#play.hidden = Boolean(task);
    table.cards.mark("shown", task ? this.game.position.piles[from].slice(-size) : []);
    table.piles.mark("goal", from === "stock" ? [] : [to]);
  }
}
