// A minute at the real table, on a few cards laid out to show what makes the game special. Nothing of it is saved.

import { button, element } from "../browser/dom.js";
import { Game } from "../core/game.js";
import { CHOICES, opening, parse } from "../core/rules.js";
import { t } from "../texts/texts.js";
import { clearNote, note } from "../widgets/notes.js";
import { announceAlso } from "./screen-reader.js";

/** @typedef {{move: string, refusal?: string}} Task with a `refusal`, the point is to try the move and be refused */

/** In a column, the cards before the bar lie face down. The stock is listed as it is drawn. @type {Record<string, {columns: string[], stock: string, tasks: Task[]}>} */
const LESSONS = {
  harp: {
    columns: [
      "|8H",
      "8D|7S",
      "3H 6D|9C",
      "5S TH 2D|4S",
      "AS|KD QC JH",
      "9D 6C 3S|JD",
      "7H KS 5D TS|4C",
      "AH 9S 6H 2S JC|QH",
      "3D 8C 7D 4H KC TC|4S",
    ],
    stock: "TD 5H 3C 6S 2H",
    tasks: [
      { move: "2-1" },
      { move: "1-3x2", refusal: "error.group_needs_king" },
      { move: "1-2" },
      { move: "1-3" },
      { move: "5-1x3" },
      { move: "5-f" },
      { move: "d" },
    ],
  },
  fate: {
    columns: ["JD|9S", "4D|8H", "QS 3H|TD", "2S|KC QC JC TC 9C 8C 7C 6C", "|5C 4C 3C 2C", "7D 2H|KS", "AH|KH"],
    stock: "7S 3D 5H AC QH 8D JS 6S 4H 9D",
    tasks: [
      { move: "2-1" },
      { move: "1-3x2", refusal: "error.group_needs_one_suit" },
      { move: "5-4x4" },
      { move: "d" },
    ],
  },
};

export class Lesson {
  mode = /** @type {const} */ ("lesson");
  panel = element("div", "bar lesson");
  #words = element("p");
  #play;
  #tasks;
  #done = 0;

  /** @param {string} gameName @param {() => void} startPlaying */
  constructor(gameName, startPlaying) {
    const { columns, stock, tasks } = LESSONS[gameName];
    const split = (/** @type {string} */ faces) => faces.split(/[ |]/).filter(Boolean);
    const rules = Object.fromEntries(Object.entries(CHOICES[gameName]).map(([name, [usual]]) => [name, usual]));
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

  /** @param {import("../core/intent.js").Intent} intent */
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

  /** @param {string} move */
  act(move) {
    this.game.act(move);
    this.#done = Math.min(this.#done + 1, this.#tasks.length);
  }

  /** @param {import("../table/table.js").Table} table */
  render(table) {
    const task = this.#tasks.at(this.#done);
    const count = task ? `${t("lesson.step", { step: this.#done + 1, steps: this.#tasks.length })} ` : "";
    const words = t(`lesson.${task ? this.#done + 1 : "end"}`, { game: this.game.deal.game });
    const { from, to, size } = task && task.move !== "d" ? parse(task.move) : { from: "stock", to: "", size: 1 };
    if (this.#words.textContent !== count + words) {
      this.#words.replaceChildren(element("b", "", count), words);
      const keys = to ? `${from}, ${to.toUpperCase()}` : t("keys.space");
      announceAlso(count + words, task ? t("lesson.keys", { keys }) : t("lesson.keys.end"));
    }
    this.#play.textContent = t("action.play");
    this.#play.hidden = Boolean(task);
    table.light("shown", task ? this.game.position.piles[from].slice(-size) : []);
    table.mark("goal", [to === "f" ? "f7" : to]);
  }
}
