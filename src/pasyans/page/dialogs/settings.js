// The dialog of settings, with the language and the ways to files and devices. Each setting takes effect as it is changed.

import { element } from "../browser/dom.js";
import { hasKeyboard } from "../browser/has-keyboard.js";
import { sound } from "../play/sounds.js";
import { changeSetting, SETTINGS, settings } from "../sync/settings.js";
import { t } from "../texts/texts.js";
import { cardPicture } from "../widgets/cards.js";
import { openDialog } from "../widgets/dialog.js";
import { choiceField, languageSwitch, switchField } from "../widgets/fields.js";
import { command } from "./menu.js";

/** @type {Record<string, (keyof typeof SETTINGS)[]>} */
const SECTIONS = {
  play: ["left_handed", "select_first", "auto_home", "light_fits", "live_verdict", "timer", "sounds", "speed"],
  cards: ["large_print", "four_colours", "indices"],
  table: ["theme", "felt"],
};
const SAMPLE = ["AS", "QH", "TC", "JD", null];

/** @param {import("../play/play.js").Play | null} play the game on the table, whose faces the sample matches */
export function openSettings(play) {
  const compact = play?.table.frame.face === "compact";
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
    const labelOf = (/** @type {string} */ value) => t(`setting.${name}.${value}`);
    return choiceField({ name, legend: label, values, chosen, label: labelOf }, change);
  };
  const sections = Object.entries(SECTIONS).map(([section, names]) => {
    const heading = element("h3", "", t(`setting.section.${section}`));
    return element("div", `rows section ${section}`, heading, section === "cards" && sample, ...names.map(field));
  });
  const others = [command("account"), command("open"), play && command("save"), hasKeyboard() && command("keys")];
  const general = element("div", "general", languageSwitch(), element("div", "commands", ...others));
  openDialog({ id: "settings", title: t("action.settings"), wide: true }, general, ...sections);
}
