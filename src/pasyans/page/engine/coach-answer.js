// Reads the coach's numbers as a hint or an assessment: the twin of `coach/advice.py`.

import { cardOf, moveOf, NONE } from "./numbers.js";

/**
 * @typedef {{key: string, card?: string, other?: string, column?: number}[]} Sentence its clauses
 * @typedef {object} Hint
 * @property {string | null} move
 * @property {string} reason
 * @property {number} odds
 * @property {Sentence} sentence
 * @property {string[]} plan
 * @property {boolean} is_reliable
 * @property {string | null} tempting
 * @property {Sentence} warning
 */

/** @param {string} reason @returns {Hint} */
export function noMove(reason) {
  const [odds, sentence] = [Number(reason === "won"), [{ key: reason, card: "", other: "", column: 0 }]];
  return { move: null, reason, odds, sentence, plan: [], is_reliable: true, tempting: null, warning: [] };
}

export class CoachAnswer {
  #about;
  #numbers;

  /** @param {import("./program.js").About} about @param {number[]} numbers */
  constructor(about, numbers) {
    this.#about = about;
    this.#numbers = numbers;
  }

  /** @returns {Hint} */
  hint() {
    const [odds, isReliable, length] = this.#take(3);
    const plan = this.#take(length).map(moveOf);
    const reason = this.#about.hint_keys[this.#take(1)[0]];
    const sentence = this.#sentence();
    const [code] = this.#take(1);
    return {
      move: plan[0] ?? null,
      reason,
      odds: odds / this.#about.certain,
      sentence,
      plan,
      is_reliable: Boolean(isReliable),
      tempting: code === NONE ? null : moveOf(code),
      warning: this.#sentence(),
    };
  }

  /** @param {string} move */
  assessment(move) {
    const { certain, grades } = this.#about;
    const hint = this.hint();
    const [odds, cost, grade] = this.#take(3);
    const sentence = this.#sentence();
    const reason = sentence.at(-1)?.key ?? null;
    return { move, odds: odds / certain, cost: cost / certain, grade: grades[grade], hint, sentence, reason };
  }

  /** @returns {Sentence} */
  #sentence() {
    return Array.from({ length: this.#take(1)[0] }, () => {
      const [key, card, other, column] = this.#take(4);
      return { key: this.#about.hint_keys[key], card: cardOf(card), other: cardOf(other), column };
    });
  }

  /** @param {number} count */
  #take(count) {
    return this.#numbers.splice(0, count);
  }
}
