// The dialog of settings. Each takes effect as it is changed.

import { sound } from "../play/sounds.js";
import { changeSetting, SETTINGS, settings } from "../sync/settings.js";
import { cardPicture } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { element } from "./dom.js";
import { choiceField, switchField } from "./fields.js";
import { t } from "./texts.js";

/** @type {Record<string, (keyof typeof SETTINGS)[]>} */
const SECTIONS = {
  play: ["left_handed", "select_first", "auto_home", "light_fits", "live_verdict", "timer", "sounds", "speed"],
  cards: ["large_print", "four_colours", "indices"],
  table: ["theme", "felt"],
};
const SAMPLE = ["AS", "QH", "TC", "JD", null];

/** @param {boolean} compact whether the table has a phone's faces, for the sample to match */
export function openSettings(compact) {
  const sample = element("div", "sample-row");
  const drawSample = () => sample.replaceChildren(...SAMPLE.map((face) => cardPicture(face, { compact })));
  drawSample();

  /** @param {keyof typeof SETTINGS} name */
  const field = (name) => {
    /** @param {unknown} value */
    const change = (value) => {
      changeSetting(name, value);
      drawSample();
      if (name === "sounds") sound("home");
    };
    const [chosen, label] = [settings[name], t(`setting.${name}`)];
    if (typeof chosen === "boolean")
      return switchField({ name, label, on: chosen, note: t(`setting.${name}.note`) }, change);
    const values = name === "speed" ? ["slow", "normal", "fast", "off"] : SETTINGS[name].map(String);
    return choiceField(
      { name, legend: label, values, chosen, label: (value) => t(`setting.${name}.${value}`) },
      change,
    );
  };
  const sections = Object.entries(SECTIONS).map(([section, names]) => {
    const heading = element("h3", "", t(`setting.section.${section}`));
    return element("div", `section ${section}`, heading, ...(section === "cards" ? [sample] : []), ...names.map(field));
  });
  openDialog({ id: "settings", title: t("action.settings"), wide: true }, ...sections);
}
