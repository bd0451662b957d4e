// The dialog for a new deal: the game's options, and a number if the player has one.

import { CHOICES } from "../game/rules.js";
import { problemOf } from "../sync/api.js";
import { byId, element, openDialog } from "./dom.js";
import { explain, t } from "./texts.js";

const dialog = byId("new-deal", HTMLDialogElement);
const form = byId("new-deal-form", HTMLFormElement);
const numberBox = byId("number", HTMLInputElement);
const submit = byId("deal", HTMLButtonElement);

/**
 * @param {import("../game/rules.js").Deal} present its options are offered again
 * @param {(wish: import("../sync/shelf.js").Wish, stillWanted: () => boolean) => Promise<void>} deal
 */
export function askForDeal({ game, rules }, deal) {
  const options = Object.entries(CHOICES[game]);
  byId("options").replaceChildren(...options.map(([name, values]) => optionField(name, values, rules[name])));
  numberBox.value = "";
  numberBox.placeholder = t("label.number.placeholder");
  showProblem(null);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = new FormData(form);
    const chosen = Object.fromEntries(options.map(([name]) => [name, JSON.parse(String(answers.get(name)))]));
    submit.disabled = true;
    try {
      const number = numberBox.value.replace(/^\s*[№#]|\s/g, "") || undefined;
      await deal({ game, rules: chosen, number }, () => dialog.open);
    } catch (error) {
      showProblem(problemOf(error));
    } finally {
      submit.disabled = false;
    }
  };
  openDialog(dialog);
}

/** @param {import("../sync/api.js").Problem | null} problem */
function showProblem(problem) {
  byId("deal-problem").textContent = problem ? explain(problem) : "";
  numberBox.ariaInvalid = String(problem?.reason === "bad_number");
  if (problem?.reason === "bad_number") numberBox.focus();
}

/** @param {string} name @param {unknown[]} values @param {unknown} chosen */
function optionField(name, values, chosen) {
  const labels = values.map((value) => {
    const input = element("input");
    Object.assign(input, { type: "radio", name, value: JSON.stringify(value), checked: value === chosen });
    return element("label", "", input, t(`option.${name}.${value}`));
  });
  return element(
    "fieldset",
    "field",
    element("legend", "", t(`option.${name}`)),
    element("div", "segments", ...labels),
    element("small", "", t(`option.${name}.note`)),
  );
}
