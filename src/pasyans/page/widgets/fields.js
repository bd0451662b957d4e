// The controls that dialogs are made of.

import { aria, element } from "../browser/dom.js";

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
  const field = element("fieldset", "field", element("legend", "", legend), element("div", "segments", ...labels));
  if (note) field.append(element("small", "", note));
  return field;
}

/** @param {{name: string, label: string, on: boolean, note?: string}} field @param {(on: boolean) => void} toggle */
export function switchField({ name, label, on, note }, toggle) {
  const input = element("input");
  aria(Object.assign(input, { type: "checkbox", name, checked: on }), { role: "switch" });
  input.onchange = () => toggle(input.checked);
  const words = element("span", "", label, ...(note ? [" ", element("small", "", note)] : []));
  return element("label", "switch", words, input);
}
