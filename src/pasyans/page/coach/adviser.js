// The coach beside the player's own game. It shows one piece of advice at a time: a hint, an assessment of the player's
// move, or a verdict. All that it says or asks belongs to one position, and goes when that does.

import { all, button, byId, setText, withLabel } from "../browser/dom.js";
import { restoreLostFocus } from "../browser/focus.js";
import { offers } from "../core/registry.js";
import { isWon } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { clearNote, note } from "../widgets/notes.js";
import { Autoplay } from "./autoplay.js";
import { CoachBar, choice } from "./coach-bar.js";
import { EngineQuery } from "./engine-query.js";
import { askForHint } from "./hint-advice.js";
import { showPlan } from "./move-arrow.js";
import { cardDrawnTo, stepsOf } from "./plan-steps.js";
import { numberColumns } from "./sentence.js";
import { askForVerdict } from "./verdict-advice.js";
import { VerdictBadge } from "./verdict-badge.js";

/**
 * @typedef {import("./coach-bar.js").Message & AdviceParts} Advice
 * @typedef {object} AdviceParts
 * @property {string[]} [plan] drawn in place of the lone move
 * @property {import("./move-arrow.js").OtherLine} [other] drawn beside the plan
 * @property {boolean} [isHint] the Hint button then plays its move
 * @property {boolean} [isReminder] the rest of a plan, which nobody has asked for
 * @typedef {{play: import("../play/play.js").Play, session: import("../history/session.js").GameSession}} OwnGame
 * @typedef {(context: Context) => void} Step
 * @typedef {OwnGame & ContextParts} Context what a step has to work with
 * @typedef {object} ContextParts
 * @property {EngineQuery} query
 * @property {Autoplay} autoplay
 * @property {Advice | null} said before this step
 * @property {(advice: () => Advice | null) => void} say it is worked out at each showing, in whatever language is on
 * @property {(step: Step) => void} afterMove what to do when the position next changes, in place of ending
 * @property {(step: Step) => void} begin something that the player has asked for, in place of all else
 * @property {(step: Step) => void} watch the same, for a step that queues a move, again and again
 * @property {() => void} end
 * @property {(action: string) => void} perform
 */

// In rem: about how tall a hint is on a phone, with the number of a column over it.
const HINT_HEIGHT = { plain: 7.5, withAside: 10 };

export class Adviser {
  #bar = new CoachBar();
  #close = button("close", () => this.dismiss(), icon("close"));
  #query = new EngineQuery(() => this.render());
  #autoplay = new Autoplay(() => this.dismiss());
  #badge = new VerdictBadge();
  /** What it has to say, in whatever language is on. @type {() => Advice | null} */
  #message = () => null;
  /** What it does again after a move, while the player watches or follows a line. @type {Step | null} */
  #afterMove = null;
  /** How many moves were made when the watching began. */
  #watchedFrom = 0;
  /** @type {OwnGame["play"] | undefined} */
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
    else this.#begin(askForHint);
  }

  watchCoach() {
    this.#watch(askForHint);
  }

  verdict() {
    this.#begin(askForVerdict);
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
      this.#stopIntercepting();
      this.#play = ownGame?.play;
      this.#position = position;
      if (this.#autoplay.moving) ownGame?.session.markHelp("autoplay");
      if (ownGame && afterMove) afterMove(this.#contextOf(ownGame));
      else this.#end();
    }
    this.#draw(ownGame);
    const live = settings.live_verdict && ownGame && !isWon(ownGame.play.game.position);
    this.#badge.follow(live ? ownGame.session : null);
  }

  /** The move of the hint that is showing. */
  get #hinted() {
    const message = this.#autoplay.running ? null : this.#message();
    return message?.isHint ? message.move : null;
  }

  /** @returns {OwnGame | null} */
  get #ownGame() {
    const { play, session, activity } = this.#screen;
    return play && session && !activity && offers(session.game.deal.game, "coach") ? { play, session } : null;
  }

  /** @param {OwnGame | null} ownGame */
  #draw(ownGame) {
    const { running } = this.#autoplay;
    /** @type {Advice | null} */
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
    const { table, showing } = ownGame.play;
    const advice = showing ? null : message;
    const plan = advice?.plan ?? (advice?.move ? [advice.move] : []);
    showPlan(table, plan, advice?.other, { hasHook: !advice?.isReminder });
    const [first] = advice?.plan ? stepsOf(table.position, plan) : [];
    const wanted = first && cardDrawnTo(first);
    table.panel?.mark(wanted);
    const sentence = message?.isCompact ? `${message.text} ${message.aside}` : "";
    numberColumns(table, sentence, running && message?.sign === "hint");
    restoreLostFocus();
    const height = HINT_HEIGHT[message?.aside ? "withAside" : "plain"];
    if (table.makeRoomFor(message?.isCompact && message.plan && !wanted ? height : 0)) this.#screen.update();
  }

  #end() {
    this.#query.drop();
    this.#stopWatching();
    this.#stopIntercepting();
    this.#message = () => null;
  }

  #stopIntercepting() {
    if (this.#play) this.#play.interceptor = null;
  }

  #stopWatching() {
    this.#autoplay.stop();
    this.#afterMove = null;
  }

  /** @param {Step} step */
  #begin(step) {
    const ownGame = this.#ownGame;
    if (!ownGame || isWon(ownGame.play.game.position)) return;
    ownGame.play.settle();
    this.#screen.selection?.clear();
    this.#end();
    this.#bar.forget();
    clearNote();
    step(this.#contextOf(ownGame));
    this.render();
  }

  /** @param {Step} step */
  #watch(step) {
    this.#begin((context) => {
      this.#watchedFrom = context.play.game.line.cursor;
      this.#autoplay.start();
      this.#afterMove = step;
      step(context);
    });
  }

  /** @param {OwnGame} ownGame @returns {Context} */
  #contextOf(ownGame) {
    return {
      ...ownGame,
      query: this.#query,
      autoplay: this.#autoplay,
      said: this.#message(),
      say: (advice) => {
        this.#message = advice;
      },
      afterMove: (step) => {
        this.#afterMove = step;
      },
      begin: (step) => this.#begin(step),
      watch: (step) => this.#watch(step),
      end: () => this.#end(),
      perform: this.#perform,
    };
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
