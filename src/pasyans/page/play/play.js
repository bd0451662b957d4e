// One game on the table: carries out what the player asks, and shows, says and sounds it.

import { canPlayWaste, onClick, onDrop } from "../core/intent.js";
import { clamp } from "../core/layout.js";
import { gameOf } from "../core/registry.js";
import { drawsToWaste, isWon, play, playAlone } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { Table } from "../table/table.js";
import { t } from "../texts/texts.js";
import { clearNote, note, shownNote } from "../widgets/notes.js";
import { durationFactor } from "../widgets/theme.js";
import { announce, announceMoves, announceReturn } from "./screen-reader.js";
import { sound, soundOf } from "./sounds.js";

/** @import { Group, Intent, Step } from "../core/position.js" */
/** @import { Steps } from "../history/document.js" */

/**
 * @typedef {object} GameHost what keeps the game: a session, or an activity such as a lesson
 * @property {"game" | "lesson" | "review" | "retry" | "practice"} mode
 * @property {import("../core/game.js").Game} game
 * @property {(action: import("../core/line.js").Action, joined?: boolean) => void} act
 * @property {() => Steps} [keepUndoneLine]
 * @property {(intent: Intent) => boolean} [admits] false if it has dealt with the intent itself
 */

// Someone clicking fast through the stock must not spend a redeal by running past its end.
const REDEAL_GUARD_MS = 500;
const FAST_CLICKS_MS = 300;
// A series of moves is shown one by one, the faster the longer it is.
const SERIES_MS = 3500;
const SLOWEST_MOVE_MS = 170;
const FASTEST_MOVE_MS = 25;
// In moves. A shorter line is quicker to play again than to find among the past games.
const WORTH_KEEPING = 10;

export class Play {
  #onChange;
  #onLineKept;
  #hastyUntil = 0;
  /** Where the last press on the stock has led. A hold ends if anything else moves the game. @type {object | null} */
  #lastDrawn = null;
  /** True from a rewind until the next move, which would discard all that was gone back over. */
  #rewound = false;
  /** While the table is behind the game: the timer of the next move to show. */
  #timer = 0;
  /** The position that the table shows, or is on its way to. */
  #goal;
  /** It sees the moves that the player asks for. If it answers true, they are not made. @type {((step: Step) => boolean) | null} */
  interceptor = null;

  /** @param {HTMLElement} root @param {GameHost} host @param {() => void} onChange @param {(steps: Steps) => void} onLineKept */
  constructor(root, host, onChange, onLineKept) {
    this.#onLineKept = onLineKept;
    this.host = host;
    this.game = host.game;
    this.#onChange = onChange;
    this.#goal = host.game.position;
    const motion = host.mode === "game" && !host.game.can("undo") ? "deal" : "still";
    this.table = new Table(root, this.#goal, motion, { hasPanel: host.mode === "review" });
  }

  /** True while a series of moves, all of them made already, is being shown. */
  get showing() {
    return this.#timer !== 0;
  }

  /** Skips to the end of a series that is being shown. */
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
    const isHasty = performance.now() <= this.#hastyUntil;
    const intent = gameOf(position).pressStock(position, isHasty);
    if (isHasty && intent.moves?.includes("r")) {
      this.#hastyUntil = Math.max(this.#hastyUntil, performance.now() + FAST_CLICKS_MS);
      note(t("note.redeal_waits"));
      return false;
    }
    const made = this.carryOut(intent);
    this.#lastDrawn = made ? this.game.position : null;
    if (intent.moves?.includes("d")) this.#hastyUntil = performance.now() + REDEAL_GUARD_MS;
    return made;
  }

  /** Whether the stock gives one card at a time, and has one. Holding it then costs nothing that was not meant. */
  get canDraw() {
    const { position } = this.game;
    return drawsToWaste(position) && position.piles.stock.length > 0;
  }

  /** For a stock that is held: another card, in the same step, unless the last one has a place. @returns {boolean} whether it drew */
  drawAnother() {
    const { position, made } = this.game;
    if (position !== this.#lastDrawn || made.at(-1) !== "d") return false;
    if (!this.canDraw || canPlayWaste(position)) return false;
    this.#hastyUntil = performance.now() + REDEAL_GUARD_MS;
    const drew = this.carryOut({ moves: ["d"] }, true);
    this.#lastDrawn = this.game.position;
    return drew;
  }

  /** @param {import("../core/game-description.js").Tool | undefined} tool */
  useTool(tool) {
    const moves = tool?.use({ position: this.game.position, panel: this.table.panel });
    if (moves?.length) this.carryOut({ moves });
  }

  /** Sends the cards to their best place. @param {Group} group @returns {boolean} whether they moved */
  send(group) {
    const intent = onClick(this.game.position, group, this.table.suggestion);
    if (intent.refusal) for (const view of this.table.viewsOf(group)) view.shake();
    return this.carryOut(intent);
  }

  /** @param {Group} group @param {string} to */
  drop(group, to) {
    return this.carryOut(onDrop(this.game.position, group, to));
  }

  /** @param {string[]} [line] to the win, if one is known */
  finish(line) {
    if (line) this.#make(line);
    else announce(t("say.no_finish"));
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
    const count = this.game.movesSinceDeal;
    if (!count) return announce(t("say.no_rewind"));
    this.goBack(count);
    const moves = t("count.moves", { count });
    note(t("note.rewound", { moves }), {
      label: t("action.redo"),
      run: () => this.redo(Math.min(count, this.game.undone)),
    });
  }

  /** Makes its moves, or says why there are none. @param {Intent} intent @param {boolean} [joins] the step before */
  carryOut(intent, joins = false) {
    const { game } = this.game.deal;
    if (this.host.admits?.(intent) === false) {
      this.#onChange();
      return false;
    }
    if (intent.moves && this.interceptor?.(intent)) return false;
    if (intent.moves) {
      this.#make(intent.moves, { joins });
      if (intent.warning && this.host.mode === "game" && !shownNote())
        note(t(intent.warning, { game }), { label: t("action.undo"), run: () => this.undo() });
    } else {
      if (intent.blamed) this.table.piles.mark("blamed", intent.blamed);
      note(t(intent.refusal, { game }));
      sound("refusal");
    }
    return !intent.refusal;
  }

  /** Makes the moves as one step. They are saved at once, whatever becomes of their showing. @param {string[]} moves */
  #make(moves, { joins = false, sendsHome = settings.auto_home && this.host.mode === "game" } = {}) {
    const { line, position } = this.game;
    const following = (sendsHome && gameOf(position).safeMoves?.(moves.reduce(play, position))) || [];
    const kept = this.#rewound && this.game.undone >= WORTH_KEEPING && this.host.keepUndoneLine?.();
    for (const [index, move] of [...moves, ...following].entries()) this.host.act(move, joins || index > 0);
    this.#present(line.cursor);
    if (kept) this.#onLineKept(kept);
    this.#rewound = false;
  }

  /** Shows the moves made since that one. @param {number} from */
  #present(from) {
    const { game } = this;
    const { moves, cursor } = game.line;
    const interval = durationFactor() * clamp(FASTEST_MOVE_MS, SERIES_MS / (cursor - from), SLOWEST_MOVE_MS);
    // Cards that are drawn one after another turn over together, and one that is being dragged goes straight to its place.
    const isDraw = (/** @type {number} */ ply) => drawsToWaste(game.position) && ["d", "r"].includes(moves[ply]);
    const drawsOn = (/** @type {number} */ ply) => isDraw(ply) && (isDraw(ply + 1) || this.table.isHeld);
    let start = from;
    while (start < cursor - 1 && (!interval || drawsOn(start))) start++;
    /** @param {number} ply */
    const showMove = (ply) => {
      const before = game.positionAt(ply);
      const midway = playAlone(before, moves[ply]);
      const goesOn = gameOf(midway).automaticMoves?.(midway).length;
      this.table.show(game.positionAt(ply + 1), "move", goesOn ? midway : undefined);
      sound(soundOf(before, game.positionAt(ply + 1)));
      this.#timer = ply + 1 < cursor ? setTimeout(showMove, interval, ply + 1) : 0;
      if (ply === start || !this.showing) this.#onChange();
    };
    clearTimeout(this.#timer);
    clearNote();
    this.#goal = game.position;
    this.table.piles.mark("blamed", []);
    announceMoves(game, from);
    showMove(start);
  }

  #jump() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#goal = this.game.position;
    this.table.piles.mark("blamed", []);
    this.table.show(this.#goal, "move");
  }
}
