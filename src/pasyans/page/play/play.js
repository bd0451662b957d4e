// One game on the table: carries out what the player asks, and shows, says and sounds it.

import { gapsOf, onClick, onDrop, onStock, stepOf } from "../core/intent.js";
import { isWon, play, shift } from "../core/rules.js";
import { safeMoves } from "../core/safe.js";
import { movesSinceDeal } from "../core/seen.js";
import { hasPlace, onSeenClick, onSeenDrop } from "../core/seen-intent.js";
import { settings } from "../sync/settings.js";
import { Table } from "../table/table.js";
import { t } from "../texts/texts.js";
import { clearNote, note, shownNote } from "../widgets/notes.js";
import { pace } from "../widgets/theme.js";
import { announce, announceMoves, announceReturn } from "./screen-reader.js";
import { sound, soundOf } from "./sounds.js";

/**
 * @typedef {import("../core/intent.js").Intent} Intent
 * @typedef {import("../core/intent.js").Group} Group
 * @typedef {import("../history/document.js").Steps} Steps
 * @typedef {object} GameHost who keeps the game: a session or an activity
 * @property {"game" | "lesson" | "review" | "retry"} mode
 * @property {import("../core/game.js").Game} game
 * @property {(action: import("../core/line.js").Action, joined?: boolean) => void} act
 * @property {() => Steps} [keepAside]
 * @property {(intent: Intent) => boolean} [admits] false if it has dealt with the intent itself
 */

// Someone clicking fast through the stock must not spend a redeal by running past its end.
const REDEAL_GUARD_MS = 500;
const FAST_CLICKS_MS = 300;
// A series of moves is shown one by one, the faster the longer it is.
const SERIES_MS = 3500;
const SLOWEST_BEAT_MS = 170;
const FASTEST_BEAT_MS = 25;
// In moves. A shorter line is quicker to play again than to find among the past games.
const WORTH_KEEPING = 10;

export class Play {
  #onChange;
  #onLineKept;
  #noRedealUntil = 0;
  /** Where the last press on the stock has led. A hold ends if anything else moves the game. @type {object | null} */
  #drawnTo = null;
  /** True from a rewind until the next move, which would discard all that was gone back over. */
  #rewound = false;
  /** While the table is behind the game: the timer of the next move to show. */
  #beat = 0;
  /** The position that the table shows, or is on its way to. */
  #goal;

  /** @param {HTMLElement} root @param {GameHost} host @param {() => void} onChange @param {(steps: Steps) => void} onLineKept */
  constructor(root, host, onChange, onLineKept) {
    this.#onLineKept = onLineKept;
    this.host = host;
    this.game = host.game;
    this.#onChange = onChange;
    this.#goal = host.game.position;
    const motion = host.mode === "game" && !host.game.can("undo") ? "deal" : "still";
    this.table = new Table(root, this.#goal, motion, { tallMessages: host.mode === "review" });
  }

  /** True while a series of moves, all of them made already, is being shown. */
  get showing() {
    return this.#beat !== 0;
  }

  /** Cuts that short. */
  settle() {
    if (!this.showing) return;
    this.#jump();
    this.#onChange();
  }

  /** Follows a game that was changed from elsewhere. @returns {boolean} whether it was */
  catchUp() {
    if (this.#goal === this.game.position) return false;
    this.#jump();
    return true;
  }

  /** @returns {boolean} whether it drew, dealt or redealt */
  stock() {
    const { position } = this.game;
    // The player pressed a stock that is no longer there, and must not spend a redeal on it.
    const outdated = this.table.position.piles.stock !== position.piles.stock;
    this.settle();
    if (outdated || isWon(position)) return false;
    const intent = onStock(position);
    if (intent.move === "r" && performance.now() <= this.#noRedealUntil) {
      this.#noRedealUntil = Math.max(this.#noRedealUntil, performance.now() + FAST_CLICKS_MS);
      note(t("note.redeal_waits"));
      return false;
    }
    const made = this.#carryOut(intent);
    this.#drawnTo = made ? this.game.position : null;
    const hasty = performance.now() <= this.#noRedealUntil;
    if (intent.move === "d") this.#noRedealUntil = performance.now() + REDEAL_GUARD_MS;
    const gaps = gapsOf(position);
    if (intent.refusal === "error.deal_onto_gap") this.table.mark("blamed", gaps);
    if (made) this.#warn(costOfStock(position, gaps, hasty));
    return made;
  }

  /** Whether the stock gives one card at a time, and has one. Holding it then costs nothing that was not meant. */
  get canDraw() {
    const { waste, stock } = this.game.position.piles;
    return Boolean(waste && stock.length);
  }

  /** For a stock that is held: another card, in the same step, unless the last one has a place. @returns {boolean} whether it drew */
  drawOn() {
    const { position, made } = this.game;
    const top = position.piles.waste?.at(-1);
    if (position !== this.#drawnTo || made.at(-1) !== "d") return false;
    if (!this.canDraw || !top || hasPlace(position, top)) return false;
    this.#noRedealUntil = performance.now() + REDEAL_GUARD_MS;
    const drew = this.#carryOut(stepOf(["d"]), true);
    this.#drawnTo = this.game.position;
    return drew;
  }

  /** @param {number | null} draws that reach one of the seen cards; not 0; null for an unseen one @returns {boolean} whether cards moved */
  drawUpTo(draws) {
    const { position } = this.game;
    if (this.table.position !== position) return false;
    return this.#carryOut(draws === null ? { refusal: "note.unseen" } : onSeenClick(position, draws));
  }

  /** @param {number} draws that reach one of the seen cards @param {string} to */
  dropSeen(draws, to) {
    const intent = onSeenDrop(this.game.position, draws, to);
    if (this.#carryOut(intent) && intent.moves?.includes("r")) this.#warn(t("note.redealt"));
  }

  focusSeen() {
    if (this.game.position.piles.waste && !this.table.focusSeen()) announce(t("seen.none"));
  }

  /** Sends the cards to their best place. @param {Group} group @returns {boolean} whether they moved */
  send(group) {
    const intent = onClick(this.game.position, group, this.table.suggestion);
    if (intent.refusal) for (const view of this.table.viewsOf(group)) view.shake();
    return this.#carryOut(intent);
  }

  /** @param {Group} group @param {string} to */
  drop(group, to) {
    return this.#carryOut(onDrop(this.game.position, group, to));
  }

  sendSafeCards() {
    const moves = safeMoves(this.game.position);
    if (moves.length) this.#carryOut(stepOf(moves));
    else if (this.game.position.piles.waste && !isWon(this.game.position)) note(t("note.none_safe"));
  }

  /** @param {string[]} [line] to the win, if one is known */
  finish(line) {
    if (line) this.#make(line);
    else announce(t("say.no_finish"));
  }

  /** A legal move, as if the player had made it. @param {string} move */
  make(move) {
    this.#carryOut(stepOf([move]));
  }

  /** A legal move, with no safe cards sent after it: they would stray from the line that it is part of. @param {string} move */
  makeExactly(move) {
    this.#make([move], { sendsHome: false });
  }

  /** @param {number} [count] of moves; with none, the last step */
  undo(count = this.game.stepBack) {
    if (!count) return announce(t("error.nothing_to_undo"));
    const before = this.game.position;
    for (let undone = 0; undone < count; undone++) this.host.act("undo");
    clearNote();
    this.#jump();
    sound("move");
    announceReturn(before, this.game.position);
    this.#onChange();
  }

  /** @param {number} [count] of moves; with none, the next step */
  redo(count = this.game.stepOn) {
    if (!count) return announce(t("error.nothing_to_redo"));
    const from = this.game.line.cursor;
    for (let redone = 0; redone < count; redone++) this.host.act("redo");
    this.#present(from);
  }

  /** An undo of many moves, which are not lost if the player then plays differently. @param {number} count */
  goBack(count) {
    this.undo(count);
    this.#rewound = true;
  }

  /** Back to the last redeal or deal. */
  rewind() {
    const count = movesSinceDeal(this.game);
    if (!count) return announce(t("say.no_rewind"));
    this.goBack(count);
    const moves = t("count.moves", { count });
    note(t("note.rewound", { moves }), {
      label: t("action.redo"),
      run: () => this.redo(Math.min(count, this.game.undone)),
    });
  }

  /** Of what the last step has spent. @param {string | null} warning */
  #warn(warning) {
    if (warning && this.host.mode === "game" && !shownNote())
      note(warning, { label: t("action.undo"), run: () => this.undo() });
  }

  /** @param {Intent} intent @param {boolean} [joins] the step before */
  #carryOut(intent, joins = false) {
    if (this.host.admits?.(intent) === false) {
      this.#onChange();
      return false;
    }
    if (intent.moves) this.#make(intent.moves, { joins });
    else {
      note(t(intent.refusal, { game: this.game.deal.game }));
      sound("refusal");
    }
    return !intent.refusal;
  }

  /** Makes the moves as one step. They are saved at once, whatever becomes of their showing. @param {string[]} moves */
  #make(moves, { joins = false, sendsHome = settings.auto_home && this.host.mode === "game" } = {}) {
    const { line, position } = this.game;
    const following = sendsHome ? safeMoves(moves.reduce(play, position)) : [];
    const kept = this.#rewound && this.game.undone >= WORTH_KEEPING && this.host.keepAside?.();
    for (const [index, move] of [...moves, ...following].entries()) this.host.act(move, joins || index > 0);
    this.#present(line.cursor);
    if (kept) this.#onLineKept(kept);
    this.#rewound = false;
  }

  /** Shows the moves made since that one. @param {number} from */
  #present(from) {
    const { game } = this;
    const { moves, cursor } = game.line;
    const beat = pace() * Math.max(FASTEST_BEAT_MS, Math.min(SLOWEST_BEAT_MS, SERIES_MS / (cursor - from)));
    // Harp's cards that are drawn one after another turn over together, and one in hand goes straight to its place.
    const isDraw = (/** @type {number} */ ply) => game.position.piles.waste && ["d", "r"].includes(moves[ply]);
    const drawsOn = (/** @type {number} */ ply) => isDraw(ply) && (isDraw(ply + 1) || this.table.isHeld);
    let start = from;
    while (start < cursor - 1 && (!beat || drawsOn(start))) start++;
    /** @param {number} ply */
    const showMove = (ply) => {
      const before = game.positionAt(ply);
      const midway = game.deal.rules.collect === "auto" ? shift(before, moves[ply]) : undefined;
      this.table.show(game.positionAt(ply + 1), "move", midway);
      sound(soundOf(before, game.positionAt(ply + 1)));
      this.#beat = ply + 1 < cursor ? setTimeout(showMove, beat, ply + 1) : 0;
      if (ply === start || !this.showing) this.#onChange();
    };
    clearTimeout(this.#beat);
    clearNote();
    this.#goal = game.position;
    this.table.mark("blamed", []);
    announceMoves(game, from);
    showMove(start);
  }

  #jump() {
    clearTimeout(this.#beat);
    this.#beat = 0;
    this.#goal = this.game.position;
    this.table.mark("blamed", []);
    this.table.show(this.#goal, "move");
  }
}

/**
 * What a press on the stock has just spent, if the player may not have meant it.
 * @param {import("../core/rules.js").Position} before @param {string[]} gaps @param {boolean} hasty
 */
function costOfStock({ deal, piles }, gaps, hasty) {
  if (deal.game === "harp") return piles.stock.length ? null : t("note.redealt");
  if (gaps.some((gap) => Number(gap) <= piles.stock.length)) return t("note.gap_covered");
  return hasty ? t("note.dealt_twice") : null;
}
