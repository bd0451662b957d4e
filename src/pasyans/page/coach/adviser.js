// The coach beside the player's own game: hints, "Can I still win?", and playing on while the player watches.
// All that it says or asks belongs to one position, and goes when that does.

import { all, button, byId, setText, withLabel } from "../browser/dom.js";
import { restoreLostFocus } from "../browser/focus.js";
import { offers } from "../core/registry.js";
import { isWon } from "../core/rules.js";
import { verdictsOf } from "../engine/verdicts.js";
import { settings } from "../sync/settings.js";
import { language, t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { clearNote, note } from "../widgets/notes.js";
import { Autoplay } from "./autoplay.js";
import { CoachBar, choice, waitingMessage } from "./coach-bar.js";
import { EngineQuery } from "./engine-query.js";
import { showMoveArrow } from "./move-arrow.js";
import { firstCardIn, hasNumber, nameMove } from "./sentence.js";
import { VerdictBadge } from "./verdict-badge.js";

/** @import { Message } from "./coach-bar.js" */

/**
 * @typedef {{play: import("../play/play.js").Play, session: import("../history/session.js").GameSession}} OwnGame
 * @typedef {(ownGame: OwnGame) => void} Step
 */

export class Adviser {
  #bar = new CoachBar();
  #close = button("close", () => this.dismiss(), icon("close"));
  #query = new EngineQuery(() => this.render());
  #autoplay = new Autoplay(() => this.dismiss());
  #badge = new VerdictBadge();
  /** What it has to say, in whatever language is on. @type {() => Message | null} */
  #message = () => null;
  /** What it does again after a move, while the player watches or follows a line. @type {Step | null} */
  #afterMove = null;
  /** How many moves were made when the watching began. */
  #watchedFrom = 0;
  /** @type {object | undefined} */
  #play;
  /** @type {object | undefined} */
  #position;
  #screen;
  #perform;

  /** @param {import("../play/activity.js").Screen} screen @param {(action: string) => void} perform */
  constructor(screen, perform) {
    this.#screen = screen;
    this.#perform = perform;
    this.#bar.element.append(this.#close);
    this.render();
  }

  /** Asked again while it shows, it is played. */
  hint() {
    const move = this.#hinted;
    if (move) this.#ownGame?.play.carryOut({ moves: [move] });
    else this.#begin((ownGame) => this.#askForHint(ownGame));
  }

  watchCoach() {
    this.#watch((ownGame) => this.#askForHint(ownGame));
  }

  verdict() {
    this.#begin(({ session }) => {
      const moves = session.game.made;
      const verdicts = verdictsOf(session);
      const tell = () => this.#verdictOn(session);
      if (verdicts.after(moves) !== "unknown") this.#message = tell;
      else {
        this.#message = () => waitingMessage(this.#query, "advice.searching", () => this.verdict());
        this.#query.ask("verdict", session, moves, (answer) => {
          verdicts.learn(moves, answer);
          this.#message = tell;
        });
      }
    });
  }

  /** @returns {boolean} whether there was anything to put away */
  dismiss() {
    const wasOn = this.#bar.element.isConnected || this.#query.isOpen;
    const play = this.#autoplay.running && this.#ownGame?.play;
    const count = play ? play.game.line.cursor - this.#watchedFrom : 0;
    this.#end();
    this.render();
    if (play && count > 0) {
      const { position } = play.game;
      const run = () => play === this.#screen.play && play.game.position === position && play.undo(count);
      note(t("advice.stopped", { moves: t("count.moves", { count }) }), { label: t("advice.undo_all"), run });
    }
    return wasOn;
  }

  /** After any change of the screen. */
  render() {
    if (this.#query.failure) this.#stopWatching();
    const ownGame = this.#ownGame;
    const position = ownGame?.play.game.position;
    if (ownGame?.play !== this.#play || position !== this.#position) {
      const goesOn = ownGame?.play === this.#play && (this.#autoplay.moving || !this.#autoplay.running);
      const afterMove = goesOn && position && !isWon(position) && this.#afterMove;
      this.#play = ownGame?.play;
      this.#position = position;
      if (this.#autoplay.moving) ownGame?.session.markHelp("autoplay");
      if (ownGame && afterMove) afterMove(ownGame);
      else this.#end();
    }
    this.#draw(ownGame);
    const live = settings.live_verdict && ownGame && !isWon(ownGame.play.game.position);
    this.#badge.follow(live ? ownGame.session : null);
  }

  /** The move of the hint that is showing. */
  get #hinted() {
    const message = this.#autoplay.running ? null : this.#message();
    return message?.sign === "hint" ? message.move : null;
  }

  /** @returns {OwnGame | null} */
  get #ownGame() {
    const { play, session, activity } = this.#screen;
    return play && session && !activity && offers(session.game.deal.game, "coach") ? { play, session } : null;
  }

  /** @param {OwnGame | null} ownGame */
  #draw(ownGame) {
    const { running } = this.#autoplay;
    const message = this.#message() ?? (running ? { sign: "hint", text: t("advice.watching") } : null);
    const holder = byId("advice");
    const stop = choice("advice.stop", () => this.dismiss(), true);
    if (message) {
      this.#bar.element.classList.toggle("watching", running);
      this.#bar.show(running ? { ...message, choices: [stop] } : message);
      this.#close.hidden = running;
      withLabel(this.#close, t("action.close"));
      if (!holder.firstChild) holder.append(this.#bar.element);
    } else {
      this.#bar.forget();
      if (holder.firstChild) holder.replaceChildren();
    }
    const hinted = this.#hinted;
    nameHintButton(hinted ? "action.hint.play" : "action.hint");
    if (!ownGame) return;
    showMoveArrow(ownGame.play.table, ownGame.play.showing ? null : message?.move);
    // A hint to draw names the card that it is after.
    ownGame.play.table.panel?.mark(hinted === "d" ? firstCardIn(message?.text ?? "") : undefined);
    ownGame.play.table.showNumbers(message?.sign === "hint" && (running || hasNumber(message.text ?? "")));
    restoreLostFocus();
  }

  #end() {
    this.#query.drop();
    this.#stopWatching();
    this.#message = () => null;
  }

  #stopWatching() {
    this.#autoplay.stop();
    this.#afterMove = null;
  }

  /** Something that the player has asked for, in place of all else. @param {Step} step */
  #begin(step) {
    const ownGame = this.#ownGame;
    if (!ownGame || isWon(ownGame.play.game.position)) return;
    ownGame.play.settle();
    this.#screen.selection?.clear();
    this.#end();
    this.#bar.forget();
    clearNote();
    step(ownGame);
    this.render();
  }

  /** @param {Step} step it finds the next move, and queues it */
  #watch(step) {
    this.#begin((ownGame) => {
      this.#watchedFrom = ownGame.play.game.line.cursor;
      this.#autoplay.start();
      this.#afterMove = step;
      step(ownGame);
    });
  }

  /** @param {OwnGame} ownGame */
  #askForHint({ play, session }) {
    const { running } = this.#autoplay;
    // While the player watches, the last words stay until the next come, so that the bar does not blink.
    const last = running ? this.#message() : null;
    const askAgain = () => (running ? this.watchCoach() : this.hint());
    this.#message = () => waitingMessage(this.#query, "advice.thinking", askAgain) ?? (last && { ...last, move: null });
    this.#query.ask("hint", session, session.game.made, ({ move, texts }) => {
      if (!move) this.#end();
      else if (running) this.#autoplay.queue(play, move, texts[language()]);
      this.#message = () => ({
        sign: "hint",
        text: texts[language()],
        move,
        choices: move ? [] : [...this.#waysBack(session), this.#newDeal()],
      });
    });
  }

  /** @param {OwnGame["session"]} session @returns {Message} */
  #verdictOn(session) {
    const moves = session.game.made;
    const sign = verdictsOf(session).after(moves);
    if (sign === "unwinnable" && !moves.length) return this.#lostFromTheStart();
    const choices = {
      winnable: [
        choice("advice.next", () => this.#begin((ownGame) => this.#showNextMove(ownGame)), true),
        choice("advice.watch_line", () => this.#watch((ownGame) => this.#showNextMove(ownGame))),
      ],
      unwinnable: [choice("advice.go_back", () => this.#goBack(), true)],
      unknown: [],
    };
    return { sign, lead: t(`advice.${sign}`), small: t("advice.peeks"), choices: choices[sign] };
  }

  /** Shows the next move of the known win, for as long as the player keeps to it. @param {OwnGame} ownGame */
  #showNextMove({ play, session }) {
    const { position, made } = session.game;
    const line = verdictsOf(session).winAfter(made);
    if (!line) return this.#end();
    const [move] = line;
    this.#afterMove = (ownGame) => this.#showNextMove(ownGame);
    this.#message = () => ({
      sign: "winnable",
      text: t("advice.next_is", { move: nameMove(position, move) }),
      small: t("advice.to_go", { moves: t("count.moves", { count: line.length }) }),
      move,
      choices: [choice("advice.watch", () => this.#watch((ownGame) => this.#showNextMove(ownGame)))],
    });
    if (this.#autoplay.running) this.#autoplay.queue(play, move);
  }

  /** To the last position known to be winnable. The moves after it stay, to be redone. */
  #goBack() {
    this.#begin(({ play, session }) => {
      const moves = session.game.made;
      this.#message = () => waitingMessage(this.#query, "advice.looking_back", () => this.#goBack());
      this.#query.ask("last-winnable", session, moves, (answer) => {
        verdictsOf(session).learnFrom(moves, answer);
        if (answer.winnable_through !== null) {
          const count = moves.length - answer.winnable_through;
          play.goBack(count);
          this.#message = () => ({
            ...this.#verdictOn(session),
            lead: t("advice.winnable_here"),
            small: t("note.rewound", { moves: t("count.moves", { count }) }),
          });
        } else if (answer.start === "unwinnable") this.#message = () => this.#lostFromTheStart();
        else this.#message = () => ({ sign: "unknown", text: t("advice.none_known"), choices: [this.#newDeal()] });
      });
    });
  }

  /** @returns {Message} */
  #lostFromTheStart() {
    return { sign: "unwinnable", lead: t("advice.never"), small: t("advice.peeks"), choices: [this.#newDeal()] };
  }

  /** @param {OwnGame["session"]} session */
  #waysBack(session) {
    const ways = [
      choice("action.undo", () => this.#perform("undo")),
      choice("action.review.short", () => this.#perform("review")),
    ];
    return session.game.can("undo") ? ways : [];
  }

  #newDeal() {
    return choice("action.new", () => this.#perform("new"), true);
  }
}

/** @param {string} key */
function nameHintButton(key) {
  const [label] = all(".tools [data-action=hint] [data-text]");
  if (label.dataset.text === key) return;
  // Or the other tools would shift.
  label.style.minWidth = key === "action.hint" ? "" : `${label.getBoundingClientRect().width}px`;
  label.dataset.text = key;
  setText(label, t(key));
}
