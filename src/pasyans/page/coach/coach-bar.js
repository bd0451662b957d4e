// The strip in which the coach speaks: a few words, and what can be done about them.

import { aria, button, element } from "../browser/dom.js";
import { isEngineLoading } from "../engine/client.js";
import { announceAlso } from "../play/screen-reader.js";
import { t } from "../texts/texts.js";
import { printStyle } from "../widgets/cards.js";
import { icon } from "../widgets/icons.js";
import { drawn, nameEnds, spoken } from "./sentence.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [primary]
 * @property {string} [arrow] the kind of arrow that it stands for, whose colour it shows
 * @property {string} [figure] beside that colour
 * @typedef {object} Message
 * @property {string} sign the name of its icon
 * @property {string} [lead] in bold
 * @property {string} [text] it may mark cards, as the lead may
 * @property {string} [aside] a second sentence, in a quieter voice
 * @property {string} [small] a footnote
 * @property {string[]} [unseen] sentences for the ear alone, said last
 * @property {string | null} [move] the one that it points out
 * @property {Choice[]} [choices]
 * @property {boolean} [isCompact] on a phone it has no sign, and a lone button stays beside the words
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
  show({ sign, lead = "", text = "", aside = "", small = "", unseen = [], move, choices = [], isCompact = false }) {
    const said = JSON.stringify([sign, lead, text, aside, small, unseen, move, printStyle("compact")]);
    if (said !== this.#said) {
      this.#said = said;
      this.element.dataset.sign = sign;
      this.#sign.replaceChildren(icon(sign));
      this.#words.replaceChildren(
        ...(lead ? [element("b", "", ...drawn(lead)), " "] : []),
        ...drawn(text),
        ...[aside, small].filter(Boolean).flatMap((words) => [" ", element("small", "", ...drawn(words))]),
      );
      const ends = move ? nameEnds(move) : "";
      announceAlso(...[lead, text, ends, aside, small, ...unseen].filter(Boolean).map(spoken));
    }
    this.#choices = choices;
    const labels = JSON.stringify([choices, isCompact]);
    if (labels === this.#labels) return;
    this.#labels = labels;
    const isLong = !isCompact && choices[0]?.label.length > FITS_BESIDE;
    this.element.classList.toggle("stacked", choices.length > 1 || isLong);
    this.element.classList.toggle("compact", isCompact);
    this.#buttons.replaceChildren(
      ...choices.map((each, index) => choiceButton(each, () => this.#choices[index].run())),
    );
  }

  /** The next message is said even if it is the same. */
  forget() {
    this.#said = "";
  }
}

/** @param {Choice} choice @param {() => unknown} run */
function choiceButton({ label, primary, arrow, figure }, run) {
  const key = arrow && aria(element("span", `arrow-key ${arrow}`), { hidden: true });
  const caption = key && element("span", "arrow-caption", key, figure && ` ${figure}`);
  return button(primary ? "button primary" : "button", run, label, caption);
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
