// What the solver has found out about a game so far. A win holds for every position on the way to it, and a loss for
// every one after it, so a player who follows a line is led to its end and never handed another.

/** @type {WeakMap<object, Verdicts>} */
const KNOWN = new WeakMap();
const LINES_KEPT = 50;

/** @param {string[]} line @param {string[]} start */
const beginsWith = (line, start) => start.every((move, index) => move === line[index]);

export class Verdicts {
  /** Lines from the deal to a win, the latest first. @type {string[][]} */
  #wins = [];
  /** @type {string[][]} */
  #losses = [];

  /** @param {string[]} moves @param {import("./client.js").Solution} answer for the position after them */
  learn(moves, answer) {
    if (answer.verdict === "winnable") this.#wins = [[...moves, ...answer.moves], ...this.#wins].slice(0, LINES_KEPT);
    if (answer.verdict === "unwinnable") this.#losses = [moves, ...this.#losses].slice(0, LINES_KEPT);
  }

  /** @param {string[]} moves @param {import("./client.js").Review} review of them */
  learnFrom(moves, { winnable_through, line, lost_from }) {
    if (winnable_through !== null) this.learn(moves.slice(0, winnable_through), { verdict: "winnable", moves: line });
    if (lost_from !== null) this.learn(moves.slice(0, lost_from), { verdict: "unwinnable", moves: [] });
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

/** They last as long as the session, which was marked as helped when it asked. @param {import("../history/session.js").GameSession} session */
export function verdictsOf(session) {
  const verdicts = KNOWN.get(session) ?? new Verdicts();
  KNOWN.set(session, verdicts);
  return verdicts;
}
