// A game as the page plays it. Nothing here waits for the server.

import { after, isMove, sharedLength } from "./line.js";
import { drawsToWaste, isWon, opening, play } from "./rules.js";

/** @import { Action, Line } from "./line.js" */
/** @import { Deal, Position } from "./position.js" */

export class Game {
  /** @type {Line} */
  line = { moves: [], cursor: 0 };
  /** The position after each move of the line. @type {Position[]} */
  #positions;

  /** @param {Deal} deal @param {Line} line @param {Position} [start] */
  constructor(deal, line, start = opening(deal)) {
    this.deal = deal;
    this.#positions = [start];
    this.follow(line);
  }

  get position() {
    return this.#positions[this.line.cursor];
  }

  /** @param {number} ply how many moves of the line are made */
  positionAt(ply) {
    return this.#positions[ply];
  }

  /** The moves that led to the present position. */
  get made() {
    return this.line.moves.slice(0, this.line.cursor);
  }

  get undone() {
    return this.line.moves.length - this.line.cursor;
  }

  /** How many moves one undo takes back. */
  get stepBack() {
    let count = Number(this.can("undo"));
    while (count && this.line.joined?.includes(this.line.cursor - count)) count++;
    return count;
  }

  /** How many moves one redo makes. */
  get stepOn() {
    let count = Number(this.can("redo"));
    while (count && this.line.joined?.includes(this.line.cursor + count)) count++;
    return count;
  }

  /** How many moves were made since the last redeal or deal, or 0 if there is none. From right after one, it is the one before. */
  get movesSinceDeal() {
    const last = this.made.slice(0, -1).lastIndexOf(drawsToWaste(this.position) ? "r" : "d");
    return last < 0 ? 0 : this.line.cursor - last - 1;
  }

  /** @param {"undo" | "redo"} action */
  can(action) {
    return action === "undo" ? this.line.cursor > 0 : this.line.cursor < this.line.moves.length;
  }

  /** @param {Action} action a legal one @param {boolean} [joins] the move before */
  act(action, joins) {
    if (isMove(action)) this.follow(after(this.line, action, joins));
    else this.line = after(this.line, action);
  }

  /** @param {Line} line */
  follow({ moves, cursor, joined }) {
    const shared = sharedLength(this.line, { moves, cursor });
    this.#positions.length = shared + 1;
    for (let ply = shared; ply < moves.length; ply++) this.#positions.push(play(this.#positions[ply], moves[ply]));
    this.line = { moves, cursor, joined };
  }

  /** A copy to look through. Undone moves are no part of it, unless they are a win that the player has stepped back from. */
  asPlayed() {
    const moves = isWon(this.#positions[this.line.moves.length]) ? this.line.moves : this.made;
    return new Game(this.deal, { moves, cursor: moves.length });
  }

  /** The record up to the present position, as a file holds it. */
  record() {
    const { game, rules, number, layout } = this.deal;
    return { format: 1, game, rules, ...(number && { number }), layout, moves: this.made };
  }
}
