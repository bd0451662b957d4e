// What the solver has found out about a game so far. A win holds for every position on the way to it, and a loss for
// every one after it, so a player who follows a line is led to its end and never handed another.

/** @import { Proof } from "./client.js" */

const LINES_KEPT = 50;

/** @param {string[]} line @param {string[]} start */
const beginsWith = (line, start) => start.every((move, index) => move === line[index]);

/** @param {string[]} line @param {string[]} other */
function sharedLength(line, other) {
  const first = line.findIndex((move, index) => move !== other[index]);
  return first < 0 ? line.length : first;
}

export class Verdicts {
  /** Lines from the deal to a win, the latest first. @type {string[][]} */
  #wins = [];
  /** @type {string[][]} */
  #losses = [];
  #onProof;

  /** @param {(moves: string[], proof: Proof) => void} [onProof] when a search of a whole game has proved more */
  constructor(onProof) {
    this.#onProof = onProof;
  }

  /** @param {string[]} moves @param {import("./client.js").Solution} answer for the position after them */
  learn(moves, answer) {
    if (answer.verdict === "winnable") this.#wins = [[...moves, ...answer.moves], ...this.#wins].slice(0, LINES_KEPT);
    if (answer.verdict === "unwinnable") this.#losses = [moves, ...this.#losses].slice(0, LINES_KEPT);
  }

  /** @param {string[]} moves @param {Partial<Proof>} proof about them */
  learnFrom(moves, { winnable_through = null, line = [], lost_from = null }) {
    const known = this.proofOf(moves);
    const winsLater = winnable_through !== null && winnable_through > (known.winnable_through ?? -1);
    const losesSooner = lost_from !== null && lost_from < (known.lost_from ?? Infinity);
    if (winsLater) this.learn(moves.slice(0, winnable_through), { verdict: "winnable", moves: line });
    if (losesSooner) this.learn(moves.slice(0, lost_from), { verdict: "unwinnable", moves: [] });
    if (winsLater || losesSooner) this.#onProof?.(moves, this.proofOf(moves));
  }

  /** All that is known of the positions along these moves. @param {string[]} moves @returns {Proof} */
  proofOf(moves) {
    const through = Math.max(-1, ...this.#wins.map((win) => sharedLength(win, moves)));
    const losses = this.#losses.filter((loss) => beginsWith(moves, loss));
    return {
      winnable_through: through < 0 ? null : through,
      lost_from: losses.length ? Math.min(...losses.map((loss) => loss.length)) : null,
      line: this.winAfter(moves.slice(0, through)) ?? [],
    };
  }

  /** The way to win after these moves, if one is known. @param {string[]} moves */
  winAfter(moves) {
    return this.#wins.find((win) => beginsWith(win, moves))?.slice(moves.length);
  }

  /** @param {string[]} moves @returns {import("./client.js").Verdict} */
  after(moves) {
    if (this.winAfter(moves)) return "winnable";
    return this.#losses.some((loss) => beginsWith(moves, loss)) ? "unwinnable" : "unknown";
  }
}
