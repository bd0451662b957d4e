// The questions that a game's engine answers. It thinks; this watches the clock and decodes its answers.

import { deadEndOf } from "../core/dead-end.js";
import { replay } from "../core/replay.js";
import { isWon, play } from "../core/rules.js";
import { CoachAnswer, noMove } from "./coach-answer.js";
import { boardOf, codeOf, moveOf, NONE } from "./numbers.js";
import { Program } from "./program.js";

/** @import { Position } from "../core/position.js" */
/** @import { Progress, Proof, Solution } from "./client.js" */
/** @import { Hint } from "./coach-answer.js" */
/** @import { Read } from "./program.js" */

/**
 * @typedef {(progress: Progress | null) => unknown} Between awaited after each wait and every few milliseconds; it throws to cancel
 * @typedef {{seconds: number, between?: Between}} Limits
 */

// Memory for a search. The large block fills in about the time that one may take. The small holds SMALL_STATES.
const LARGE_BYTES = 128 << 20;
const SMALL_BYTES = 24 << 20;
const SMALL_STATES = 100_000;
// The numbers that come before the line in the answers of `continue_review`.
const REQUEST = 4;
const FINDINGS = 5;
const DEAD_ENDS = { lost: "no_moves", stuck: "nothing_helps", futile: "no_pass_helps" };
// A module whose one function takes a vector.
const SIMD_SAMPLE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

export const hasSimd = () => WebAssembly.validate(new Uint8Array(SIMD_SAMPLE));

/** @param {number} number */
const orNull = (number) => (number === NONE ? null : number);

/** It answers one question at a time. The coach, the solver and the review each take their memory when first used. */
export class Engine {
  #program;
  #read;
  /** @type {Map<string, Promise<number>>} */
  #weights = new Map();
  /** @type {Record<string, number>} */
  #memories = {};

  /** @param {Read} read */
  static async load(read, simd = hasSimd()) {
    return new Engine(new Program(await WebAssembly.instantiate(await read(simd ? "simd.wasm" : "plain.wasm"))), read);
  }

  /** @param {Program} program @param {Read} read */
  constructor(program, read) {
    this.#program = program;
    this.#read = read;
  }

  /** The coach's weights first, as a hint is what is most often asked for. */
  async prepare() {
    await this.#weightsOf("coach");
    await this.#weightsOf("solver");
  }

  /** @param {Position} position @returns {Promise<Hint>} */
  async hint(position) {
    const deadEnd = deadEndOf(position);
    const reason = isWon(position) ? "won" : deadEnd && DEAD_ENDS[deadEnd];
    if (reason) return noMove(reason);
    return new CoachAnswer(this.#program.about, (await this.#coach())("hint", [], boardOf(position))).hint();
  }

  /** @param {Position} position @param {string} move a legal one */
  async assess(position, move) {
    const numbers = (await this.#coach())("hint", [codeOf(move)], boardOf(position));
    return new CoachAnswer(this.#program.about, numbers).assessment(move);
  }

  /** @param {Position} opening @param {string[]} moves @param {Between} [between] */
  async analyse(opening, moves, between) {
    const { certain, habits } = this.#program.about;
    const ask = await this.#coach();
    await between?.(null);
    const [first, isReliable] = ask("begin_analysis", [], boardOf(opening));
    /** @type {number[][]} */
    const [odds, luck, costs] = [[first / certain], [], []];
    for (const move of moves) {
      const answer = ask("analyse_move", [codeOf(move)]);
      for (const [place, list] of [odds, luck, costs].entries()) list.push(answer[place] / certain);
      await between?.({ progress: luck.length / moves.length, odds });
    }
    const [accuracy, decisions, kind, cost, count, worst, ...marked] = ask("end_analysis");
    const mistakes = [];
    for (const number of marked) {
      const found = await this.assess(moves.slice(0, number - 1).reduce(play, opening), moves[number - 1]);
      if (found.reason) mistakes.push({ number, found });
      await between?.(null);
    }
    const habit = kind === NONE ? null : { kind: habits[kind], cost: cost / certain, count, move: worst };
    return { odds, luck, costs, mistakes, habit, accuracy, decisions, is_reliable: Boolean(isReliable) };
  }

  /** Calls the coach's entries. @returns {Promise<(entry: string, numbers?: number[], board?: Uint8Array) => number[]>} */
  async #coach() {
    const coach = { weights: await this.#weightsOf("coach"), memory: this.#memoryOf("coach") };
    return (entry, numbers, board) => this.#program.call(entry, coach, numbers, board);
  }

  /** @param {Position} position @param {Partial<Limits> & {states: number}} limits @returns {Promise<Solution & {states: number}>} */
  async solve(position, { states, seconds = Infinity, between }) {
    const program = this.#program;
    const weights = await this.#weightsOf("solver");
    await between?.(null);
    const { memory, size } = this.#memoryToSearch(states);
    const solver = { weights, memory };
    program.call("begin_search", solver, [size, program.about.all_pruning, states], boardOf(position));
    for (const deadline = performance.now() + 1000 * seconds; ; await between?.(null)) {
      const [status, made, ...line] = program.call("continue_search", solver);
      const verdict = program.about.verdicts[status];
      if (verdict === "winnable" && !isWon(replay(position, line.map(moveOf)))) throw new Error("A line does not win.");
      if (verdict || performance.now() >= deadline) {
        return { verdict: verdict ?? "unknown", moves: line.map(moveOf), states: made };
      }
    }
  }

  /** @param {Position} opening @param {string[]} moves @param {Limits} limits @returns {Promise<Solution>} */
  async verdict(opening, moves, limits) {
    const { winnable_through, lost_from, line } = await this.review("verdict", opening, moves, limits);
    if (winnable_through === moves.length) return { verdict: "winnable", moves: line };
    return { verdict: lost_from === null ? "unknown" : "unwinnable", moves: [] };
  }

  /**
   * @param {"verdict" | "last-winnable"} question @param {Position} opening @param {string[]} moves
   * @param {Limits & {known?: Proof}} limits with what need not be proved again @returns {Promise<Proof>}
   */
  async review(question, opening, moves, { seconds, between, known }) {
    const program = this.#program;
    const { questions, needs, verdicts, whole_time } = program.about;
    // A slow line must not use up the time to think.
    await this.#weightsOf("solver");
    await between?.(null);
    const review = { weights: 0, memory: this.#memoryOf("review") };
    /** @param {number} ply */
    const positionAt = (ply) => moves.slice(0, ply).reduce(play, opening);
    /** @param {Solution} solution */
    const numbersOf = ({ verdict, moves }) => [verdicts.indexOf(verdict), ...moves.map(codeOf)];
    /** @param {number | null | undefined} ply @param {Solution} solution */
    const remember = (ply, solution) =>
      typeof ply === "number" &&
      program.call("remember_verdict", review, numbersOf(solution), boardOf(positionAt(ply)));
    program.call("begin_review", review, [questions.indexOf(question), ...moves.map(codeOf)], boardOf(opening));
    remember(known?.winnable_through, { verdict: "winnable", moves: known?.line ?? [] });
    remember(known?.lost_from, { verdict: "unwinnable", moves: [] });
    const started = performance.now();
    const spent = () => Math.min((performance.now() - started) / (1000 * seconds), 1);
    for (let found = /** @type {number[]} */ ([]); ; ) {
      const given = [Math.floor(spent() * whole_time), ...found];
      const [need, winnable, lost, ...rest] = program.call("continue_review", review, given);
      const isOver = needs[need] === "nothing";
      const line = rest.slice(isOver ? FINDINGS : REQUEST).map(moveOf);
      const proof = { winnable_through: orNull(winnable), lost_from: orNull(lost), line };
      if (isOver) return proof;
      const report = () => between?.({ progress: spent(), ...proof });
      await report();
      const [ply, , states, until] = rest;
      const left = (until / whole_time - spent()) * seconds;
      found = numbersOf(await this.solve(positionAt(ply), { states, seconds: left, between: report }));
    }
  }

  /** Where a phone refuses the larger memory, a long search only gives up sooner. @param {number} states */
  #memoryToSearch(states) {
    try {
      if (states > SMALL_STATES) return { memory: this.#memoryOf("large", LARGE_BYTES), size: LARGE_BYTES };
    } catch {
      // A smaller one may be granted.
    }
    return { memory: this.#memoryOf("small", SMALL_BYTES), size: SMALL_BYTES };
  }

  /** @param {string} part @param {number} [size] else the part is asked */
  #memoryOf(part, size) {
    const program = this.#program;
    if (!this.#memories[part]) {
      const memory = program.reserve(size ?? program.call(`${part}_size`)[0]);
      if (part === "coach") program.call("begin_coach", { memory, weights: 0 });
      this.#memories[part] = memory;
    }
    return this.#memories[part];
  }

  /** @param {string} part */
  async #weightsOf(part) {
    const loading =
      this.#weights.get(part) ?? this.#read(`${part}.bin`).then((file) => this.#program.loadWeights(file));
    this.#weights.set(part, loading);
    try {
      return await loading;
    } catch (error) {
      this.#weights.delete(part);
      throw error;
    }
  }
}
