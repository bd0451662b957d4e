// The dialog for a new deal: the game's options, the kind of deal, and a number if the player has one.

import { problemOf } from "../app/refusal.js";
import { pickField } from "../deals/pickfield.js";
import { CHOICES } from "../game/rules.js";
import { openDialog } from "./dialogs.js";
import { aria, element } from "./dom.js";
import { choiceField } from "./fields.js";
import { explain, t } from "./texts.js";

/**
 * @param {import("../game/rules.js").Deal} present its options are offered again
 * @param {(wish: import("../game/deal.js").Wish, stillWanted: () => boolean) => Promise<unknown>} deal
 */
export function askForDeal({ game, rules }, deal) {
  const chosen = { ...rules };
  const wish = () => ({ game, rules: chosen, number: numberBox.value.trim() || undefined });
  const options = Object.entries(CHOICES[game]).map(([name, values]) => {
    const words = { legend: t(`option.${name}`), note: t(`option.${name}.note`) };
    const label = (/** @type {unknown} */ value) => t(`option.${name}.${value}`);
    return choiceField({ name, values, chosen: rules[name], label, ...words }, (value) => {
      chosen[name] = value;
    });
  });
  const numberBox = Object.assign(element("input"), { id: "number", inputMode: "numeric", autocomplete: "off" });
  numberBox.placeholder = t("label.number.placeholder");
  numberBox.setAttribute("aria-describedby", "deal-problem");
  const label = Object.assign(element("label", "", t("label.number")), { htmlFor: "number" });
  const problem = aria(Object.assign(element("p", "problem"), { id: "deal-problem" }), { role: "alert" });
  const submit = Object.assign(element("button", "button primary", t("action.deal")), { id: "deal", autofocus: true });
  const numberField = element("div", "field number", label, numberBox, element("small", "", t("label.number.note")));
  const picks = pickField(wish);
  const form = element("form", "", ...options, picks.field, numberField, element("div", "foot", problem, submit));
  const dialog = openDialog({ id: "new-deal", title: t("action.new") }, form);

  /** @param {string} text @param {boolean} blamesNumber */
  function showProblem(text, blamesNumber) {
    problem.textContent = text;
    aria(numberBox, { invalid: blamesNumber || null });
  }

  // Not `change`, which the box sends when it loses the focus, and so after the error that it has caused.
  form.oninput = () => showProblem("", false);
  numberBox.oninput = form.onchange = picks.update;
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    showProblem("", false);
    try {
      await deal(wish(), () => dialog.open);
    } catch (error) {
      const found = problemOf(error);
      showProblem(explain(found), found.reason === "bad_number");
      submit.disabled = false;
      (found.reason === "bad_number" ? numberBox : submit).focus();
    }
  };
}
