// The odds through a game, as a graph that is also its timeline. What a new card changed is drawn in one colour, and
// what a move gave away in another. A slider lies unseen over it, for the keyboard and for screen readers.

import { aria, element, setText, svg } from "../browser/dom.js";
import { clamp } from "../core/layout.js";
import { t } from "../texts/texts.js";
import { points, signed } from "./findings.js";

/** @import { Analysis, Mistake } from "../engine/client.js" */

// In odds. Smaller changes would only speckle the line.
const WORTH_SHOWING = 0.005;
// In pixels: a press this near a mark means the mark, as a move may be two pixels wide.
const MARK_REACH = 14;
// In rem.
const MARK_PITCH = 1.3;
const LAYERS = /** @type {const} */ (["area", "line", "luck", "cost"]);

export class OddsGraph {
  #at = element("span");
  #change = element("span");
  #chance = element("b");
  #paths = LAYERS.map((name) => svg("path", { class: name }));
  #scale = element("div", "scale");
  #marks = element("div", "marks");
  #dot = element("span", "dot");
  #cursor = element("div", "cursor");
  #band = element("div", "band", ...["winnable", "unknown", "unwinnable"].map((name) => element("span", name)));
  #slider = element("input");
  #plot = element("div", "plot", this.#scale, this.#band, this.#cursor, this.#marks, this.#dot);
  #readout = element("p", "readout", this.#at, this.#change, this.#chance);
  element = element("div", "odds-graph", this.#readout, element("div", "frame", this.#slider, this.#plot));
  /** @type {number[]} */
  #odds = [];
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {Mistake[]} */
  #mistakes = [];
  #length;

  /** @param {number} length in moves @param {(cursor: number) => void} goTo */
  constructor(length, goTo) {
    this.#length = length;
    const picture = svg("svg", { viewBox: `0 0 ${length || 1} 1`, preserveAspectRatio: "none" });
    picture.append(...this.#paths);
    this.#cursor.after(picture);
    this.element.hidden = !length;
    for (const part of [this.#readout, this.#plot]) aria(part, { hidden: true });
    Object.assign(this.#slider, { type: "range", max: length });
    this.#slider.oninput = () => goTo(this.#slider.valueAsNumber);
    this.#listenToPointer(goTo);
  }

  /** @param {number[]} odds as far as they are known @param {Analysis | null} analysis @param {Mistake[]} mistakes in the order of play */
  draw(odds, analysis, mistakes) {
    if (odds === this.#odds && analysis === this.#analysis) return;
    [this.#odds, this.#analysis, this.#mistakes] = [odds, analysis, mistakes];
    const at = (/** @type {number} */ ply, chance = odds[ply]) => `${ply} ${clamp(0, 1 - chance, 1).toFixed(3)}`;
    const { luck = [], costs = [] } = analysis ?? {};
    // A cost goes straight down, so that it shows even if the card that the move turned up made it good.
    const afterCost = (/** @type {number} */ ply) => at(ply, odds[ply] - (costs[ply] ?? 0));
    const corners = odds.flatMap((_, ply) => (costs[ply] ? [at(ply), afterCost(ply)] : at(ply)));
    const line = odds.length ? `M${corners.join("L")}` : "";
    /** @param {number[]} changes @param {(ply: number) => string} stroke */
    const strokes = (changes, stroke) =>
      changes.map((by, ply) => (Math.abs(by) < WORTH_SHOWING ? "" : stroke(ply))).join("");
    const outlines = {
      area: line && `${line}V1H0Z`,
      line,
      luck: strokes(luck, (ply) => `M${afterCost(ply)}L${at(ply + 1)}`),
      cost: strokes(costs, (ply) => `M${at(ply)}L${afterCost(ply)}`),
    };
    for (const [index, name] of LAYERS.entries()) this.#paths[index].setAttribute("d", outlines[name]);
    this.#drawMarks();
    this.#scale.replaceChildren(
      ...(analysis?.is_reliable ? ["100%", "50%"] : []).map((text) => element("span", "", text)),
    );
    this.element.toggleAttribute("data-odds-graph", Boolean(analysis));
  }

  /** @param {number} cursor @param {Mistake} [mark] the one that is being shown there */
  showCursor(cursor, mark) {
    const { is_reliable, luck = [], costs = [] } = this.#analysis ?? {};
    const at = mark ? t("review.before", { number: mark.move }) : t("replay.at", { move: cursor, moves: this.#length });
    const chance = is_reliable ? t("review.chance", { percent: points(this.#odds[cursor]) }) : "";
    const [brought, given] = is_reliable && !mark ? [luck[cursor - 1] ?? 0, costs[cursor - 1] ?? 0] : [0, 0];
    const [kind, by] = given > Math.abs(brought) ? ["cost", -given] : ["luck", brought];
    const change = points(by) ? t(`review.change.${kind}`, { change: signed(by) }) : "";
    setText(this.#at, at);
    setText(this.#change, change);
    this.#change.className = kind;
    setText(this.#chance, chance || (this.#odds.length ? t("review.chance.rough") : ""));
    for (const node of [this.#cursor, this.#dot]) this.#place(node, cursor);
    this.#dot.hidden = Boolean(mark) || cursor >= this.#odds.length;
    for (const [index, badge] of [...this.#marks.children].entries())
      badge.classList.toggle("current", this.#mistakes[index] === mark);
    this.#slider.value = String(cursor);
    aria(this.#slider, { label: t("replay.slider"), valuetext: [at, chance, change].filter(Boolean).join(". ") });
  }

  /** The solver's account, as a thin band. @param {import("../engine/client.js").Proof | null} bounds */
  showBand(bounds) {
    this.#band.hidden = !bounds;
    const share = (/** @type {number} */ place) => clamp(0, place / this.#length, 1);
    const winnable = share((bounds?.winnable_through ?? -1) + 0.5);
    const lost = share((bounds?.lost_from ?? Infinity) - 0.5);
    this.#band.style.gridTemplateColumns = `${100 * winnable}% 1fr ${100 * (1 - lost)}%`;
  }

  /** Those that lie close together are set side by side. */
  #drawMarks() {
    let least = "0%";
    const badges = this.#mistakes.map(({ move }, index, { length }) => {
      const badge = element("span", "", String(index + 1));
      this.#place(badge, move - 1);
      const left = `max(${badge.style.left}, ${least})`;
      badge.style.left = `min(${left}, 100% - ${MARK_PITCH * (length - 1 - index)}rem)`;
      least = `${left} + ${MARK_PITCH}rem`;
      return badge;
    });
    this.#marks.replaceChildren(...badges);
  }

  /** @param {HTMLElement} node @param {number} ply */
  #place(node, ply) {
    node.style.left = `${(100 * ply) / this.#length}%`;
    node.style.setProperty("--odds", `${100 * (this.#odds[ply] ?? 0)}%`);
  }

  /** A slider's own handling would not do: on an iPhone it ignores a press beside its thumb. @param {(cursor: number) => void} goTo */
  #listenToPointer(goTo) {
    const frame = /** @type {HTMLElement} */ (this.#plot.parentElement);
    /** Where a press began, until it has become a drag. @type {number | null} */
    let pressedAt = null;
    /** @param {PointerEvent} event @param {number} reach */
    const follow = ({ clientX }, reach) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const ply = clamp(0, (clientX - left) / width, 1) * this.#length;
      const boxes = [...this.#marks.children].map((badge) => badge.getBoundingClientRect());
      const away = boxes.map((box) => Math.abs(box.x + box.width / 2 - clientX));
      const nearest = away.indexOf(Math.min(reach, ...away));
      goTo(reach && nearest >= 0 ? this.#mistakes[nearest].move - 1 : Math.round(ply));
    };
    frame.onpointerdown = (event) => {
      if (event.button) return;
      frame.setPointerCapture(event.pointerId);
      pressedAt = event.clientX;
      follow(event, MARK_REACH);
    };
    frame.onpointermove = (event) => {
      if (!frame.hasPointerCapture(event.pointerId)) return;
      if (pressedAt !== null && Math.abs(event.clientX - pressedAt) < MARK_REACH / 2) return;
      pressedAt = null;
      follow(event, 0);
    };
  }
}
