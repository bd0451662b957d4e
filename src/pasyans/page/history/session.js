// One line of a game, open in this tab. Each step writes its facts into the game's document, there and then.

import { Clock } from "../core/clock.js";
import { deadEndOf } from "../core/dead-end.js";
import { dealOf } from "../core/deal.js";
import { Game } from "../core/game.js";
import { isMove } from "../core/line.js";
import { isWon } from "../core/rules.js";
import { dayAt, isoDate } from "../deals/days.js";
import { continues, covers, includes, joinSteps, keptLines, merge, openLines, playable } from "./document.js";
import { randomId } from "./ids.js";

/** @import { Deal } from "../core/position.js" */
/** @import { GameDocument, Help, Steps, StoredLine } from "./document.js" */

/** @param {Pick<GameDocument, "game" | "rules" | "number" | "layout">} game @returns {Deal} */
export const dealIn = ({ game, rules, number, layout }) =>
  layout ? { game, rules, number, layout } : dealOf(game, rules, String(number));

export class GameSession {
  mode = /** @type {const} */ ("game");
  /** False for a new deal until it is shown, and for another try until its first move. */
  isStored = true;
  /** Another try may repeat a line's moves and then take them back, which must not take that line with them. */
  #isAnotherTry = false;
  #isFreshWin = false;
  #writer = randomId(4);
  #stepCount = 0;
  #clock;
  /** @type {{position: object, verdict: ReturnType<typeof deadEndOf>} | null} */
  #deadEndCache = null;
  #store;

  /**
   * @param {import("./game-store.js").GameStore} store @param {GameDocument} document @param {StoredLine} line
   * @param {number} [sinceLastStep] in milliseconds
   */
  constructor(store, document, line, sinceLastStep = 0) {
    this.#store = store;
    /** Whose game it is, should another player come to this browser while it is open. */
    this.profile = store.profile;
    this.document = document;
    this.line = line;
    this.game = new Game(dealIn(document), playable(line));
    this.#clock = new Clock(sinceLastStep);
  }

  get id() {
    return this.document.id;
  }

  get sinceLastStep() {
    return this.#clock.lap;
  }

  get elapsed() {
    return this.line.elapsed_ms + this.sinceLastStep;
  }

  get deadEnd() {
    const { position } = this.game;
    if (this.#deadEndCache?.position !== position) this.#deadEndCache = { position, verdict: deadEndOf(position) };
    return this.#deadEndCache.verdict;
  }

  /** After an undo and a redo the table is on a later line, but a win belongs to the first with these moves. */
  get wonLine() {
    return this.document.lines.find(({ won, moves }) => won && moves === this.game.made.join(" "));
  }

  /** @param {boolean} atTable */
  runClock(atTable) {
    this.#clock.run(atTable);
  }

  /** Whether the table shows that line, or one that came of it. @param {Steps} steps */
  isOn(steps) {
    return includes(this.line.steps, steps);
  }

  save() {
    this.isStored = true;
    return this.#store.save(this.document, this.profile);
  }

  /** @param {import("../core/line.js").Action} action a legal one @param {boolean} [joins] the move before @param {number} [took] in milliseconds */
  act(action, joins = false, took = this.#clock.take()) {
    const { line: before, document } = this;
    this.game.act(action, joins);
    const { moves, cursor, joined = [] } = this.game.line;
    const stamp = this.#store.stamp(before.order);
    const stillDead = before.dead_end !== null && (!isMove(action) || before.dead_end < cursor);
    /** @type {StoredLine} */
    const line = {
      steps: { ...before.steps, [this.#writer]: ++this.#stepCount },
      moves: moves.join(" "),
      cursor,
      joined,
      undos: before.undos + Number(action === "undo"),
      elapsed_ms: before.elapsed_ms + took,
      ...stamp,
      dead_end: stillDead ? before.dead_end : this.deadEnd && cursor,
      won: null,
    };
    const held = this.#isAnotherTry || !isMove(action) ? [] : document.lines.filter((other) => covers(line, other));
    line.steps = joinSteps([line, ...held].map(({ steps }) => steps));
    if (isWon(this.game.position) && !document.lines.some((other) => other.won && other.moves === line.moves)) {
      line.won = { day: isoDate(dayAt(new Date(stamp.at))), move_count: cursor, replayable: true };
    }
    this.#isFreshWin = Boolean(line.won);
    // If a longer line begins with these moves, its rest becomes undone moves here. Otherwise the game would reopen on it.
    const isLonger = (/** @type {StoredLine} */ other) =>
      !includes(line.steps, other.steps) && other.moves.startsWith(`${line.moves} `);
    const longer = isMove(action) && openLines(document).find(isLonger);
    if (longer) this.game.follow(playable(Object.assign(line, { moves: longer.moves })));
    this.line = line;
    this.document = { ...document, began: document.began ?? stamp, lines: keptLines([...document.lines, line]) };
    this.save();
  }

  /** True once, after a step made here has won the game for the first time with those moves. */
  takeFreshWin() {
    const isFresh = this.#isFreshWin && isWon(this.game.position);
    this.#isFreshWin = false;
    return isFresh;
  }

  /** @param {Help} kind */
  markHelp(kind) {
    if (kind in this.document.help) return;
    this.document = {
      ...this.document,
      help: { ...this.document.help, [kind]: this.#store.stamp(this.line.order).order },
    };
    this.save();
  }

  /** Keeps the moves that were undone, as a line of their own, from the next move. @returns {Steps} that line's */
  keepUndoneLine() {
    const line = { ...this.#detachedLine(), cursor: this.game.line.moves.length, order: this.line.order };
    this.document = { ...this.document, lines: keptLines([...this.document.lines, line]) };
    return line.steps;
  }

  /** Another try from an earlier position, which counts as an undo. It is saved from its first move. @param {number} cursor */
  branch(cursor) {
    const line = { ...this.#detachedLine(), cursor, undos: this.line.undos + 1 };
    const session = new GameSession(this.#store, this.document, line);
    session.#isAnotherTry = true;
    return Object.assign(session, { profile: this.profile, isStored: false });
  }

  /**
   * Takes in what was played elsewhere. The table follows a line that has all its moves or steps.
   * @param {GameDocument} copy @param {boolean} [isFromHere] if so, a new line is one that the player began apart
   * @returns {"caught_up" | StoredLine | null} or else a line that has just parted from it
   */
  follow(copy, isFromHere = false) {
    const known = this.document.lines;
    this.document = /** @type {GameDocument} */ (merge(this.document, copy));
    const isUnseen = (/** @type {StoredLine} */ line) => !known.some((old) => includes(old.steps, line.steps));
    const unseen = isFromHere ? [] : openLines(this.document).filter(isUnseen);
    const next =
      this.document.lines.findLast((line) => continues(line, this.line)) ??
      unseen.findLast((line) => covers(line, this.line));
    if (!next) {
      const others = known.filter((old) => !this.isOn(old.steps));
      return unseen.findLast((line) => !others.some((old) => continues(line, old))) ?? null;
    }
    const { position } = this.game;
    this.line = next;
    this.game.follow(playable(next));
    this.#clock.take();
    return position === this.game.position ? null : "caught_up";
  }

  /** A copy of the line that neither continues it nor is continued by it. @returns {StoredLine} */
  #detachedLine() {
    return { ...this.line, steps: { [randomId(4)]: 1 }, won: null };
  }
}
