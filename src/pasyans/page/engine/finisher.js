// Has the engine look for a win once every card has been seen. That shows nothing hidden, so it is no help.

import { gameOf } from "../core/registry.js";
import { isAllSeen, isWon } from "../core/rules.js";
import { askEngine } from "./client.js";
import { Verdicts } from "./verdicts.js";

/** @import { GameSession } from "../history/session.js" */

export class Finisher {
  /** It stays true while a move off the known line is checked, or the offer would blink after each. */
  isOffered = false;
  /** @type {GameSession | null} */
  #session = null;
  /** @type {object | undefined} */
  #position;
  #verdicts = new Verdicts();
  /** The win from the present position. @type {string[] | undefined} */
  #line;
  /** @type {(() => void) | null} */
  #cancel = null;
  /** @type {((line?: string[]) => void) | null} */
  #waiting = null;
  /** Why the last search had no answer. @type {import("./client.js").Failure | undefined} */
  failure;
  #onChange;
  #onFailure;

  /** @param {() => void} onChange @param {() => void} onFailure not for the same one twice running in a game */
  constructor(onChange, onFailure) {
    this.#onChange = onChange;
    this.#onFailure = onFailure;
  }

  get isSearching() {
    return this.#cancel !== null;
  }

  /** After any change. @param {GameSession | null} session */
  follow(session) {
    if (session !== this.#session) {
      this.#verdicts = new Verdicts();
      this.isOffered = false;
      this.failure = undefined;
    } else if (session?.game.position === this.#position) return;
    this.#session = session;
    this.#position = session?.game.position;
    this.#cancel?.();
    this.#cancel = this.#waiting = null;
    this.#line = undefined;
    const position = session?.game.position;
    if (position && gameOf(position).hasEngine && isAllSeen(position) && !isWon(position) && !session.deadEnd)
      this.#find(session.game);
    if (!this.isSearching) this.isOffered = Boolean(this.#line);
  }

  /** Waits for a search that is under way, unless the position changes first. @param {(line?: string[]) => void} use */
  withLine(use) {
    if (this.isSearching) this.#waiting = use;
    else use(this.#line);
  }

  /** @param {import("../core/game.js").Game} game */
  #find({ deal, made }) {
    this.#line = this.#verdicts.winAfter(made);
    if (this.#verdicts.after(made) !== "unknown") return;
    /** @param {import("./client.js").Reply<import("./client.js").Solution>} reply */
    const onReply = ({ answer, failure }) => {
      const use = this.#waiting;
      const isNews = failure && failure !== this.failure;
      this.failure = failure;
      this.#cancel = this.#waiting = null;
      if (answer) this.#verdicts.learn(made, answer);
      this.#line = this.#verdicts.winAfter(made);
      this.isOffered = Boolean(this.#line);
      use?.(this.#line);
      this.#onChange();
      if (isNews) this.#onFailure();
    };
    this.#cancel = askEngine("finish", deal, made, onReply, true);
  }
}
