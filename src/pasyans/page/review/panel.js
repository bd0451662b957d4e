// The words of a review, under its graph: the whole game in sum, or one mark, and the buttons that lead through them.

import { aria, button, element, setText, withLabel } from "../browser/dom.js";
import { drawn, spoken } from "../coach/sentence.js";
import { FEWEST_DECISIONS } from "../history/accuracy.js";
import { announceAlso } from "../play/screen-reader.js";
import { language, t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";
import { signed, totalsOf } from "./findings.js";

/** @import { Choice } from "../coach/coach-bar.js" */
/** @import { Analysis } from "../engine/client.js" */

// In pixels.
const MARGIN = 8;

/** Sentences in paragraphs, each with a class. They are drawn and said again only when they change. */
class Paragraphs {
  #shown = "";

  /** @param {string} className */
  constructor(className) {
    this.element = element("div", className);
  }

  /** @param {Record<string, string | undefined>} sentences by class @returns {string[]} those that are new */
  show(sentences) {
    const [before, entries] = [this.#shown, Object.entries(sentences).filter(([, text]) => text)];
    this.#shown = JSON.stringify(entries);
    this.element.hidden = !entries.length;
    if (this.#shown === before) return [];
    this.element.replaceChildren(...entries.map(([name, text]) => element("p", name, ...drawn(String(text)))));
    return entries.map(([, text]) => String(text)).filter((text) => !before.includes(JSON.stringify(text)));
  }
}

export class ReviewPanel {
  #figures = element("dl", "sums");
  #summary = new Paragraphs("summary");
  #habit = new Paragraphs("habit");
  #mark = new Paragraphs("mark");
  #footnote = element("small");
  #choices = element("div", "choices");
  /** On a phone, the words about the whole game need the table's room to show in full. */
  #more = button("button more", () => this.expand(!this.element.classList.contains("expanded")));
  #figuresShown = "";
  #example;
  #words;
  #previous;
  #next;

  /**
   * @param {HTMLElement} graph @param {HTMLElement} solver
   * @param {{toMark: (step: 1 | -1) => void, toHabit: () => void}} moves
   */
  constructor(graph, solver, { toMark, toHabit }) {
    this.#previous = button("button step", () => toMark(-1), icon("left"));
    this.#next = button("button step next", () => toMark(1), icon("left"));
    this.#example = button("example", toHabit);
    const whole = [this.#figures, this.#summary.element, this.#habit.element, this.#example, solver, this.#footnote];
    this.#words = element("div", "words", this.#mark.element, element("div", "whole", ...whole));
    this.#words.tabIndex = 0;
    const foot = element("div", "foot", this.#previous, this.#choices, this.#more, this.#next);
    this.element = element("div", "review-panel", graph, this.#words, foot);
  }

  /** @param {Analysis | null} analysis @param {{lead?: string, text?: string}} summary @param {string} footnote */
  showWhole(analysis, summary, footnote) {
    const habit = analysis?.habit?.texts[language()];
    this.#showFigures(analysis);
    this.#say([...this.#summary.show({ lead: summary.lead, text: summary.text }), ...this.#habit.show({ habit })]);
    setText(this.#example, t("review.example"));
    this.#example.hidden = !habit;
    setText(this.#footnote, footnote);
    this.#more.hidden = !analysis;
    this.expand(this.element.classList.contains("expanded"));
    aria(this.#words, { role: "group", label: t("review.findings") });
  }

  /** @param {boolean} expanded over the table */
  expand(expanded) {
    this.element.classList.toggle("expanded", expanded);
    setText(aria(this.#more, { expanded }), t(expanded ? "review.less" : "review.more"));
  }

  /** @param {Record<string, string>} sentences by class; none away from the marks */
  showMark(sentences) {
    const wasShown = !this.#mark.element.hidden;
    const fresh = this.#mark.show(sentences);
    const isShown = this.element.classList.toggle("at-mark", !this.#mark.element.hidden);
    if (fresh.length || isShown !== wasShown) this.#words.scrollTop = sentences.better ? this.#endOfMark : 0;
    this.#say(fresh);
  }

  /** A button that stays keeps the focus, whatever its words. @param {Choice[]} choices @param {boolean} hasSteps */
  showChoices(choices, hasSteps) {
    withLabel(this.#previous, t("review.previous")).hidden = !hasSteps;
    withLabel(this.#next, t("review.next")).hidden = !hasSteps;
    for (const spare of [...this.#choices.children].slice(choices.length)) spare.remove();
    for (const [index, { label, run, primary }] of choices.entries()) {
      const node = this.#choices.querySelectorAll("button")[index] ?? this.#choices.appendChild(button("", run));
      Object.assign(node, { className: primary ? "button primary" : "button", onclick: () => void run() });
      setText(node, label);
    }
  }

  /** The least scroll that shows a mark's last line. */
  get #endOfMark() {
    const [words, mark] = [this.#words, this.#mark.element].map((node) => node.getBoundingClientRect());
    return this.#words.scrollTop + mark.bottom - words.bottom + MARGIN;
  }

  /** @param {string[]} sentences */
  #say(sentences) {
    if (sentences.length) announceAlso(...sentences.map(spoken));
  }

  /** They are the graph's legend too. @param {Analysis | null} analysis */
  #showFigures(analysis) {
    const { luck, cost } = analysis ? totalsOf(analysis) : { luck: 0, cost: 0 };
    const inPoints = (/** @type {number} */ change) => (analysis?.is_reliable ? signed(change) : "");
    const figures = analysis
      ? [
          ["luck", inPoints(luck)],
          ["cost", inPoints(-cost)],
        ]
      : [];
    if (analysis && analysis.decisions >= FEWEST_DECISIONS) figures.push(["accuracy", String(analysis.accuracy)]);
    this.#figures.hidden = !analysis;
    const source = `${language()} ${figures}`;
    if (source === this.#figuresShown) return;
    this.#figuresShown = source;
    const figure = (/** @type {string[]} */ [name, value]) => {
      const scale = name === "accuracy" && element("small", "", ` ${t("review.figure.scale")}`);
      return element("div", name, element("dt", "", t(`review.figure.${name}`)), element("dd", "", value, scale));
    };
    this.#figures.replaceChildren(...figures.map(figure));
  }
}
