// A question to the coach or the solver, and how it stands. One that is dropped is never answered.

import { askEngine, engineLoaded, isEngineLoading } from "../engine/client.js";

/** @import { Answers, Failure, Progress, Proof, Reply } from "../engine/client.js" */
/** @import { Verdicts } from "../engine/verdicts.js" */
/** @import { GameSession } from "../history/session.js" */

/** @typedef {Pick<GameSession, "markHelp"> & {game: Pick<GameSession["game"], "deal">}} Asker */

// Most answers come sooner, and words that only flash by are worse than none.
const WORTH_TELLING_MS = 350;

export class EngineQuery {
  /** Whether it has taken long enough to tell the player. */
  isSlow = false;
  /** @type {Progress | null} */
  progress = null;
  /** Why there will be no answer. @type {Failure | null} */
  failure = null;
  /** @type {(() => void) | null} */
  #cancel = null;
  #timer = 0;
  #onChange;
  #background;

  /** @param {() => void} onChange @param {{background?: boolean}} [options] for questions that give way to the player's own */
  constructor(onChange, { background = false } = {}) {
    this.#onChange = onChange;
    this.#background = background;
  }

  get isOpen() {
    return this.#cancel !== null;
  }

  /**
   * @template {keyof Answers} Name
   * @param {Name} name @param {Asker} session @param {string[]} moves from its deal
   * @param {(answer: Answers[Name]) => void} use @param {Verdicts} [verdicts] that a search starts from, and adds to
   */
  ask(name, session, moves, use, verdicts) {
    this.drop();
    this.#timer = setTimeout(() => {
      this.isSlow = true;
      if (isEngineLoading()) engineLoaded().then(() => this.isSlow && this.#onChange());
      this.#onChange();
    }, WORTH_TELLING_MS);
    /** @param {Reply<Answers[Name]>} reply */
    const onReply = ({ progress, answer, failure }) => {
      // The game counts as helped only once the player learns something.
      if (!failure) session.markHelp(name === "hint" || name === "assessment" ? "hint" : "solver");
      verdicts?.learnFrom(moves, /** @type {Partial<Proof>} */ (progress ?? answer ?? {}));
      if (progress) this.progress = progress;
      else this.drop();
      if (failure) this.failure = failure;
      if (answer) use(answer);
      this.#onChange();
    };
    this.#cancel = askEngine(name, session.game.deal, moves, onReply, this.#background, verdicts?.proofOf(moves));
  }

  drop() {
    this.#cancel?.();
    clearTimeout(this.#timer);
    this.#cancel = this.progress = this.failure = null;
    this.isSlow = false;
  }
}
