// Words the coach's answers as the commands do, in every language, with each card marked as [TD] for the page to draw.

/** @import { Engine } from "./binding.js" */
/** @import { Analysis, Assessment, Hint, Texts } from "./client.js" */

export class CoachTexts {
  #catalogues;

  /** @param {Record<string, Record<string, string>>} catalogues the `hint.` texts of each language */
  constructor(catalogues) {
    this.#catalogues = catalogues;
  }

  /** @param {import("./coach-answer.js").Hint} hint @returns {Hint} */
  hint({ sentence, tempting, warning, ...rest }) {
    const warned = tempting && { move: tempting, reason: warning[warning.length - 1].key, texts: this.#word(warning) };
    return { ...rest, texts: this.#word(sentence), tempting: warned || null };
  }

  /** @param {Awaited<ReturnType<Engine["assess"]>>} assessment @returns {Assessment} */
  assessment({ sentence, hint, ...rest }) {
    return { ...rest, texts: sentence.length ? this.#word(sentence) : null, hint: this.hint(hint) };
  }

  /** @param {Awaited<ReturnType<Engine["analyse"]>>} analysis @returns {Analysis} */
  analysis({ mistakes, habit, ...rest }) {
    return {
      ...rest,
      mistakes: mistakes.map(({ number, found: { cost, reason, sentence, hint } }) => ({
        move: number,
        cost,
        better: hint.plan,
        reason: String(reason),
        texts: this.#word(sentence),
        better_texts: this.#word([{ key: "instead" }, ...hint.sentence]),
      })),
      habit: habit && { ...habit, texts: this.#word([{ key: `habit.${habit.kind}` }]) },
    };
  }

  /** @param {import("./coach-answer.js").Sentence} sentence @returns {Texts} */
  #word(sentence) {
    const worded = Object.entries(this.#catalogues).map(([language, texts]) => {
      const words = sentence
        .map(({ key, card, other, column = 0 }) =>
          texts[`hint.${key}`]
            .replaceAll("{card}", `[${card}]`)
            .replaceAll("{other}", `[${other}]`)
            .replaceAll("{column}", String(column + 1)),
        )
        .join("");
      return [language, `${words[0].toUpperCase()}${words.slice(1)}.`];
    });
    return Object.fromEntries(worded);
  }
}
