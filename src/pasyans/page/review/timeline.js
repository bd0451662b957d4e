// A game from its deal to its last move, as a slider: where it could be won, where that is not known, and where it was lost.

import { aria, element, setText } from "../browser/dom.js";
import { t } from "../texts/texts.js";
import { icon } from "../widgets/icons.js";

/** @import { Bounds } from "../engine/client.js" */

const STRETCHES = /** @type {const} */ (["winnable", "unknown", "unwinnable"]);

export class Timeline {
  #slider = element("input");
  #count = element("span", "count");
  #stretches = STRETCHES.map((name) => element("span", name, icon(name), element("span")));
  #track = element("div", "track", ...this.#stretches);
  element = element("div", "timeline", element("div", "scale", this.#track, this.#slider), this.#count);
  #length;

  /** @param {number} length in moves @param {(cursor: number) => void} goTo */
  constructor(length, goTo) {
    this.#length = length;
    for (const part of [this.#track, this.#count]) aria(part, { hidden: true });
    Object.assign(this.#slider, { type: "range", max: length });
    this.#slider.oninput = () => goTo(this.#slider.valueAsNumber);
  }

  /** @param {number} cursor @param {Bounds | null} bounds null leaves the track plain */
  show(cursor, bounds) {
    const moves = this.#length;
    const winnable = bounds?.winnable_through ?? -1;
    const lost = bounds?.lost_from ?? moves + 1;
    // A stretch ends halfway between two positions, so that the thumb always stands in one.
    const share = (/** @type {number} */ place) => Math.max(0, Math.min(1, place / moves));
    const edges = [0, share(winnable + 0.5), share(lost - 0.5), 1];
    for (const [index, stretch] of this.#stretches.entries()) {
      stretch.style.flexGrow = String(edges[index + 1] - edges[index]);
      stretch.hidden = !bounds || edges[index + 1] <= edges[index];
      setText(stretch.children[1], t(`review.${STRETCHES[index]}`));
    }
    const shown = this.#stretches.filter(({ hidden }) => !hidden);
    for (const stretch of shown) stretch.classList.toggle("end", stretch === shown[0] || stretch === shown.at(-1));
    const at = t("replay.at", { move: cursor, moves });
    const here = cursor <= winnable ? "winnable" : cursor >= lost ? "unwinnable" : "unknown";
    this.#slider.value = String(cursor);
    aria(this.#slider, { label: t("replay.slider"), valuetext: bounds ? `${at}: ${t(`review.${here}`)}` : at });
    setText(this.#count, `${cursor} / ${moves}`);
  }
}
