// The controls that dialogs are made of.

import { aria, element } from "../browser/dom.js";
import { LANGUAGES, language, t } from "../texts/texts.js";

/**
 * One of a few values, as a row of radio buttons.
 * @template Value
 * @param {{name: string, legend: string, values: Value[], chosen: Value, label: (value: Value) => string, note?: string}} field
 * @param {(value: Value) => void} choose
 */
export function choiceField({ name, legend, values, chosen, label, note }, choose) {
  const labels = values.map((value) => {
    const input = element("input");
    Object.assign(input, { type: "radio", name, value: String(value), checked: value === chosen });
    input.onchange = () => choose(value);
    return element("label", "", input, element("span", "", label(value)));
  });
  const segments = element("div", "segments", ...labels);
  return element("fieldset", "field", element("legend", "", legend), segments, note && element("small", "", note));
}

/** @param {{name: string, label: string, on: boolean, note?: string}} field @param {(on: boolean) => void} toggle */
export function switchField({ name, label, on, note }, toggle) {
  const input = element("input");
  aria(Object.assign(input, { type: "checkbox", name, checked: on }), { role: "switch" });
  input.onchange = () => toggle(input.checked);
  const text = element("span", "", label, note && " ", note && element("small", "", note));
  return element("label", "switch", text, input);
}

/** Each language under its own name, for someone who cannot read the present one. */
export function languageSwitch() {
  const buttons = Object.entries(LANGUAGES).map(([code, name]) => {
    const button = element("button", "", name);
    button.dataset.language = button.lang = code;
    return aria(button, { pressed: code === language() });
  });
  return aria(element("div", "segments", ...buttons), { role: "group", label: t("label.language") });
}

/** A line for an error, which a screen reader says when it changes. */
export const problemLine = () => aria(element("p", "problem"), { role: "alert" });
