// What the statistics and the list of past games have in common.

import { CHOICES, KINDS } from "../game/rules.js";
import { call, problemOf } from "../sync/api.js";
import { button, element } from "../ui/dom.js";
import { choiceField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { describeRules, explain, language, t } from "../ui/texts.js";

/** @typedef {import("../game/rules.js").Kind} Kind */

/** A row of choices that needs no heading for the eye. @type {typeof choiceField} */
export function tabs(field, choose) {
  const made = choiceField(field, choose);
  made.children[0].className = "unseen";
  return made;
}

/** @param {Kind} chosen @param {(kind: Kind) => void} choose */
export const gameTabs = (chosen, choose) =>
  tabs({ name: "game", legend: t("label.game"), values: KINDS, chosen, label: (kind) => t(`game.${kind}`) }, choose);

/** Only what differs from the default; "" if nothing does. @param {Kind} kind @param {import("../game/rules.js").Options} rules */
export function variantName(kind, rules) {
  const changed = Object.entries(CHOICES[kind]).filter(([name, [usual]]) => (rules[name] ?? usual) !== usual);
  return describeRules(Object.fromEntries(changed.map(([name]) => [name, rules[name]])));
}

/** With the browser's country, since "en" alone would give everyone American dates and hours. */
export const locale = () =>
  navigator.languages.find((tag) => new RegExp(`^${language()}-[A-Z]{2}$`).test(tag)) ?? language();

/** @param {string} picture the name of an icon */
export const noGames = (picture) =>
  element(
    "div",
    "no-games",
    icon(picture),
    element("h3", "", t("statistics.empty")),
    element("p", "", t("statistics.empty.note")),
  );

/** Asks the server on a dialog's behalf, and heeds only the answer to the latest question. */
export class Loader {
  /** Holds the reason for a failure, and a way to try again. */
  trouble = element("div", "trouble");
  #latest = 0;

  /**
   * @template Reply
   * @param {string} path @param {Record<string, string>} query
   * @param {(reply: Reply) => void} show @param {() => void} [fail]
   */
  async load(path, query, show, fail) {
    const asked = ++this.#latest;
    try {
      const reply = /** @type {Reply} */ (await call("GET", `/page/${path}?${new URLSearchParams(query)}`));
      if (asked !== this.#latest) return;
      this.#clear();
      show(reply);
    } catch (error) {
      const message = element("p", "problem", explain(problemOf(error)));
      if (asked !== this.#latest) return;
      message.role = "alert";
      const retry = button("button", () => this.load(path, query, show, fail), t("statistics.retry"));
      const focused = document.activeElement;
      fail?.();
      const losesFocus = focused?.closest(".trouble, [hidden]");
      this.trouble.replaceChildren(message, retry);
      if (losesFocus) retry.focus();
      this.trouble.scrollIntoView({ block: "nearest" });
    }
  }

  #clear() {
    // The focus must not leave the dialog with the button that goes.
    const sheet = /** @type {HTMLElement | null} */ (this.trouble.closest(".sheet"));
    if (this.trouble.contains(document.activeElement)) sheet?.focus({ preventScroll: true });
    this.trouble.replaceChildren();
  }
}
