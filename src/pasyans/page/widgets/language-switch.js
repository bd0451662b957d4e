// The switch of languages.

import { aria, element } from "../browser/dom.js";
import { LANGUAGES, language, t } from "../texts/texts.js";

/** Each language under its own name, for someone who cannot read the present one. */
export function languageSwitch() {
  const buttons = Object.entries(LANGUAGES).map(([code, name]) => {
    const button = element("button", "", name);
    button.dataset.language = button.lang = code;
    return aria(button, { pressed: code === language() });
  });
  return aria(element("div", "segments", ...buttons), { role: "group", label: t("label.language") });
}
