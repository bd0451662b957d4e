// The playing screen: joins the hand, the table and the toolbar to the game that is open.

import { lap } from "../game/clock.js";
import { onClick, onDrop, onStock } from "../game/intent.js";
import { isMove } from "../game/line.js";
import { columnsOf, shift } from "../game/rules.js";
import { Hand } from "../table/hand.js";
import { Table } from "../table/table.js";
import { all, byId } from "./dom.js";
import { showEnding } from "./ending.js";
import { clearNote, note } from "./notes.js";
import { t } from "./texts.js";

/** @typedef {import("../sync/sitting.js").Sitting} Sitting */

// Someone clicking fast through the stock must not spend a redeal by running past its end.
const REDEAL_GUARD_MS = 500;
const FAST_CLICKS_MS = 300;

export class Screen {
  /** @type {Sitting | null} */
  sitting = null;
  /** @type {Table | null} */
  #table = null;
  #root = byId("table");
  #size = "";
  #noRedealUntil = 0;
  #hand = new Hand(this.#root, () => this.#table, {
    stock: () => this.#stock(),
    click: (grip) => this.#click(grip),
    drop: (grip, to) => this.#table && this.#carryOut(onDrop(this.#table.position, grip, to)),
  });

  constructor() {
    new ResizeObserver(() => this.#resized()).observe(this.#root);
  }

  /** @param {Sitting | null} sitting null leaves the screen */
  open(sitting) {
    this.#hand.release();
    this.sitting = sitting;
    byId("screen").hidden = !sitting;
    this.#size = this.#measure();
    this.#table = sitting && new Table(this.#root, sitting.game.position, sitting.game.can("undo") ? "still" : "deal");
    lap();
    this.update();
  }

  /** @param {"undo" | "redo"} action */
  travel(action) {
    if (this.sitting?.game.can(action)) this.#act(action);
  }

  /** Brings the screen up to date with a game that may have changed elsewhere. */
  update() {
    if (!this.sitting || !this.#table) return;
    const { game } = this.sitting;
    if (this.#table.position !== game.position) {
      this.#hand.release();
      this.#table.show(game.position, "move");
    }
    const { number, rules, game: kind } = game.deal;
    const deal = number ? t("deal.numbered", { number }) : t("deal.unnumbered");
    document.title = `${t(`game.${kind}`)} · ${deal}`;
    for (const node of all(".deal-name")) node.textContent = deal;
    const options = Object.entries(rules).map(([name, value]) => t(`option.${name}.${value}.short`));
    byId("rules-in-force").textContent = `${t(`game.${kind}`)}: ${options.join(", ")}`;
    byId("move-count").textContent = t("count.moves", { count: game.line.cursor });
    for (const tab of all("#screen [data-game], #menu [data-game]"))
      tab.ariaPressed = String(tab.dataset.game === kind);
    for (const action of /** @type {const} */ (["undo", "redo"])) {
      for (const button of all(`[data-action=${action}]`)) button.toggleAttribute("disabled", !game.can(action));
    }
    showEnding(this.sitting);
  }

  redraw() {
    this.#hand.release();
    this.#table?.redraw();
    this.update();
  }

  putBack() {
    this.#hand.putBack();
  }

  #measure() {
    return `${this.#root.clientWidth} ${this.#root.clientHeight}`;
  }

  /** Merely appearing is no resize, and must not cut the opening deal short. */
  #resized() {
    if (this.#size === this.#measure()) return;
    this.#size = this.#measure();
    this.redraw();
  }

  #stock() {
    if (!this.#table) return;
    const { position } = this.#table;
    const intent = onStock(position);
    if (intent.move === "r" && performance.now() <= this.#noRedealUntil) {
      this.#noRedealUntil = Math.max(this.#noRedealUntil, performance.now() + FAST_CLICKS_MS);
      note(t("note.redeal_waits"));
      return;
    }
    this.#carryOut(intent);
    if (intent.move === "d") this.#noRedealUntil = performance.now() + REDEAL_GUARD_MS;
    if (intent.refusal === "error.deal_onto_gap") {
      const gaps = columnsOf(position).filter((column) => !position.piles[column].length);
      this.#table.mark("blamed", gaps);
    }
  }

  /** @param {import("../game/intent.js").Grip} grip */
  #click(grip) {
    if (!this.#table) return false;
    const intent = onClick(this.#table.position, grip);
    if (intent.refusal) for (const sprite of this.#table.spritesOf(grip)) sprite.shake();
    this.#carryOut(intent);
    return !intent.refusal;
  }

  /** @param {import("../game/intent.js").Intent} intent */
  #carryOut(intent) {
    if (intent.move === undefined) note(t(intent.refusal));
    else this.#act(intent.move);
  }

  /** @param {import("../game/line.js").Action} action */
  #act(action) {
    if (!this.sitting || !this.#table) return;
    const { game } = this.sitting;
    const move = action === "redo" ? game.line.moves[game.line.cursor] : action;
    const midway = isMove(move) && game.deal.rules.collect === "auto" ? shift(game.position, move) : undefined;
    this.#hand.release();
    this.sitting.act(action, lap());
    this.#table.mark("blamed", []);
    this.#table.show(game.position, "move", midway);
    clearNote();
    this.update();
  }
}
