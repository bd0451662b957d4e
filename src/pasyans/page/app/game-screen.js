// The playing screen: puts a game or an activity on the table, and keeps everything round it up to date.

import { aria, byId, placeAt } from "../browser/dom.js";
import { restoreLostFocus } from "../browser/focus.js";
import { gameNamed, gameOf } from "../core/registry.js";
import { isWon } from "../core/rules.js";
import { prepareEngine } from "../engine/client.js";
import { Finisher } from "../engine/finisher.js";
import { updateVisit } from "../history/visits.js";
import { Play } from "../play/play.js";
import { announceTable } from "../play/screen-reader.js";
import { CardSelection } from "../play/selection.js";
import { games } from "../sync/current-player.js";
import { settings } from "../sync/settings.js";
import { PointerInput } from "../table/pointer-input.js";
import { dealName } from "../texts/deal-name.js";
import { t } from "../texts/texts.js";
import { openedDialog } from "../widgets/dialog.js";
import { clearNote, note } from "../widgets/notes.js";
import { showEnding } from "./ending.js";
import { redrawStartScreen } from "./start-screen.js";
import { showButtonsFor, showTime, showToolbar } from "./toolbar.js";

/** @import { GameSession } from "../history/session.js" */
/** @import { Activity } from "../play/activity.js" */

const TICK_MS = 250;
// Long enough for the opening deal to land first.
const ENGINE_WAITS_MS = 1400;

export class GameScreen {
  /** The player's game. It waits untouched while an activity has the table. @type {GameSession | null} */
  session = null;
  /** @type {Activity | null} */
  activity = null;
  /** @type {Play | null} */
  play = null;
  /** @type {CardSelection | null} */
  selection = null;
  /** The coach, from the first time that it is wanted. @type {import("../coach/adviser.js").Adviser | null} */
  adviser = null;
  finisher = new Finisher(
    () => this.update(),
    () => note(t("note.no_finish", { why: t(`advice.cause.${this.finisher.failure}`) })),
  );
  /** Moves that were gone back over have been kept. @type {(session: GameSession, steps: import("../history/document.js").Steps) => void} */
  onLineKept = () => {};
  /** The session whose clock the screen starts and stops. @type {GameSession | null} */
  #timed = null;
  #root = byId("table");
  #board = byId("board");
  #size = "";
  #engineTimer = 0;
  /** The position for which the drag and the selection were made. @type {object | null} */
  #position = null;
  #pointer = new PointerInput(this.#root, () => this.play?.table ?? null, {
    begin: () => this.play?.settle(),
    choose: (pile) => this.selection?.choose(pile),
    stock: {
      tap: () => !openedDialog() && Boolean(this.play?.stock()),
      canHold: () => Boolean(this.play?.canDraw),
      drawAnother: () => !openedDialog() && Boolean(this.play?.drawAnother()),
    },
    useTile: (action) => Boolean(this.selection?.useTile(action)),
    click: (group) => Boolean(this.selection?.click(group)),
    rightClick: (group) => this.selection?.rightClick(group),
    tapFelt: (to) => this.selection?.place(to),
    // With the cards that fit lit, a resting finger has had its answer.
    longPress: (group) => (group && settings.light_fits) || note(t("note.long_press")),
    lift: () => this.selection?.clear(),
    drop: (group, to) => this.play?.drop(group, to),
    point: (group) => this.selection?.pointAt(group),
  });

  constructor() {
    new ResizeObserver(() => this.#resized()).observe(this.#root);
    new ResizeObserver(() => this.play?.table.keepClear(byId("messages").offsetHeight)).observe(byId("messages"));
    for (const type of ["visibilitychange", "dialogchange"]) document.addEventListener(type, () => this.#runClock());
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveVisit());
    addEventListener("pagehide", () => this.#saveVisit());
    setInterval(() => this.session && showTime(this.session), TICK_MS);
  }

  /** @param {GameSession | null} session null leaves the screen */
  open(session) {
    this.session = session;
    this.openActivity(null);
    clearTimeout(this.#engineTimer);
    const game = session?.game.deal.game;
    if (game && gameNamed(game).hasEngine) this.#engineTimer = setTimeout(prepareEngine, ENGINE_WAITS_MS, game);
  }

  /** @param {Activity | null} activity null goes back to the game */
  openActivity(activity) {
    this.#pointer.release();
    this.play?.settle();
    if (activity || this.activity) clearNote();
    this.activity?.leave?.();
    this.activity = activity;
    const host = activity ?? this.session;
    const screen = byId("screen");
    screen.hidden = !host;
    Object.assign(screen.dataset, { mode: host?.mode, style: host && gameOf(host.game.position).style });
    const home = byId(host ? "felt" : "start-screen");
    if (this.#board.parentElement !== home) home.append(this.#board);
    if (host) showButtonsFor(host.game.deal.game);
    for (const id of ["activity", "review"]) byId(id).replaceChildren();
    if (activity) byId(activity.mode === "review" ? "review" : "activity").append(activity.panel);
    this.#size = this.#measure();
    const onLineKept = (/** @type {import("../history/document.js").Steps} */ steps) =>
      this.session && this.onLineKept(this.session, steps);
    this.play = host && new Play(this.#root, host, () => this.update(), onLineKept);
    this.selection = this.play && new CardSelection(this.play);
    if (host)
      announceTable(host.game.position, t(`game.${host.game.deal.game}`), activity?.title ?? dealName(host.game.deal));
    // In this order, or the columns would keep clear of a message that has just gone.
    this.update();
    this.#placeBoard();
    this.play?.table.focus();
  }

  closeActivity() {
    if (!this.activity) return;
    this.openActivity(null);
    if (this.session) return;
    redrawStartScreen();
    restoreLostFocus();
  }

  /** Puts away one thing: what the coach says, or else the activity. */
  stepBack() {
    if (this.adviser?.dismiss()) return;
    if (this.activity?.parent) this.openActivity(this.activity.parent);
    else this.closeActivity();
  }

  /** Brings the screen up to date with a game that may have changed, here or elsewhere. */
  update() {
    const { play, activity } = this;
    this.#runClock();
    this.finisher.follow(activity ? null : this.session);
    showEnding(activity || play?.showing ? null : this.session, this.finisher.isOffered);
    aria(byId("offer"), { busy: this.finisher.isSearching ? "true" : null });
    play?.catchUp();
    this.adviser?.render();
    if (!play) return;
    if (this.#position !== play.game.position) {
      this.#position = play.game.position;
      this.#pointer.putBack();
      this.selection?.clear();
      this.selection?.pointAt(null);
    }
    placeAt(this.#board, play.table.frame.board);
    activity?.render(play.table);
    showToolbar(play.game, activity?.title);
    if (this.session) showTime(this.session);
    restoreLostFocus();
  }

  /** After a change of window, language or settings. */
  redraw() {
    this.#pointer.release();
    this.play?.table.redraw();
    this.#placeBoard();
    this.update();
  }

  putBack() {
    this.#pointer.putBack();
  }

  #runClock() {
    const session = this.activity?.session ?? this.session;
    if (session !== this.#timed) {
      this.#timed?.runClock(false);
      this.#saveVisit();
      this.#timed = session;
    }
    if (!session) return;
    const { line, position } = session.game;
    const away = document.hidden || (this.activity && !this.activity.session) || openedDialog();
    session.runClock(!away && line.moves.length > 0 && !isWon(position));
  }

  /** So that the game opens here again as it was left. */
  #saveVisit() {
    const session = this.#timed;
    if (!session?.isStored || !games.shows(session.profile)) return;
    const left = { steps: session.line.steps, order: games.stamp().order, lap: session.sinceLastStep };
    updateVisit(session.id, { left });
  }

  #placeBoard() {
    if (!this.play) return this.#board.removeAttribute("style");
    placeAt(this.#board, this.play.table.frame.board);
    this.play.table.keepClear(byId("messages").offsetHeight);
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
}
