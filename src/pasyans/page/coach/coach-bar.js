// The strip in which the coach speaks: a few words, and what can be done about them.

import { button, element } from "../browser/dom.js";
import { isEngineLoading } from "../engine/client.js";
import { announceAlso } from "../play/screen-reader.js";
import { t } from "../texts/texts.js";
import { printStyle } from "../widgets/cards.js";
import { icon } from "../widgets/icons.js";
import { drawn, nameEnds, spoken } from "./sentence.js";

/**
 * @typedef {{label: string, run: () => unknown, primary?: boolean}} Choice
 * @typedef {object} Message
 * @property {string} sign the name of its icon
 * @property {string} [lead] in bold
 * @property {string} [text] it may mark cards, as the lead may
 * @property {string} [small] a footnote
 * @property {string | null} [move] the one that it points out
 * @property {Choice[]} [choices]
 */

// In letters. On a phone, only a lone button with so short a label stays beside the words.
const FITS_BESIDE = 5;

export class CoachBar {
  #sign = element("span", "sign");
  #words = element("p");
  #buttons = element("div", "buttons");
  element = element("div", "bar advice", this.#sign, this.#words, this.#buttons);
  /** @type {Choice[]} */
  #choices = [];
  #said = "";
  #labels = "";

  /** What has not changed is left alone: it keeps the focus, and is not said again. @param {Message} message */
  show({ sign, lead = "", text = "", small = "", move, choices = [] }) {
    const said = JSON.stringify([sign, lead, text, small, move, printStyle("compact")]);
    if (said !== this.#said) {
      this.#said = said;
      this.element.dataset.sign = sign;
      this.#sign.replaceChildren(icon(sign));
      this.#words.replaceChildren(
        ...(lead ? [element("b", "", ...drawn(lead)), " "] : []),
        ...drawn(text),
        ...(small ? [" ", element("small", "", ...drawn(small))] : []),
      );
      announceAlso(...[lead, text, small, move ? nameEnds(move) : ""].filter(Boolean).map(spoken));
    }
    this.#choices = choices;
    const labels = JSON.stringify(choices);
    if (labels === this.#labels) return;
    this.#labels = labels;
    this.element.classList.toggle("stacked", choices.length > 1 || choices[0]?.label.length > FITS_BESIDE);
    this.#buttons.replaceChildren(
      ...choices.map(({ label, primary }, index) =>
        button(primary ? "button primary" : "button", () => this.#choices[index].run(), label),
      ),
    );
  }

  /** The next message is said even if it is the same. */
  forget() {
    this.#said = "";
  }
}

/** @param {string} key of its label @param {() => unknown} run @param {boolean} [primary] @returns {Choice} */
export const choice = (key, run, primary = false) => ({ label: t(key), run, primary });

/**
 * What to say while there is no answer, if anything yet.
 * @param {import("./engine-query.js").EngineQuery} query @param {string} thinking a text's key @param {() => unknown} askAgain
 * @returns {Message | null}
 */
export function waitingMessage({ failure, isSlow }, thinking, askAgain) {
  if (!failure) return isSlow ? { sign: "busy", text: t(isEngineLoading() ? "advice.loading" : thinking) } : null;
  const choices = failure === "unsupported" ? [] : [choice("advice.again", askAgain)];
  return { sign: "unsaved", text: t(`advice.failure.${failure}`), choices };
}
