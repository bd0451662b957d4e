// The first screen: a choice of the two games.

import { KINDS } from "../game/rules.js";
import { cardPicture } from "./cards.js";
import { byId, element } from "./dom.js";
import { icon } from "./icons.js";
import { languageSwitch } from "./menu.js";
import { t } from "./texts.js";

// A hand that shows how each game builds.
const SAMPLES = { harp: ["KH", "QS", "JD", "TC", "9H"], fate: ["KS", "QS", "JS", "TS", "9S"] };

const dailyLabel = element("span");
dailyLabel.dataset.text = "action.daily";
const daily = element("button", "button", icon("daily"), dailyLabel);
daily.dataset.action = "daily";
byId("chooser").querySelector("footer")?.prepend(daily);

/** @type {{underWay: string[], trouble?: () => string} | null} */
let shown = null;

/** @param {typeof shown} state null hides it; `trouble` words why the address asked for did not open */
export function showChooser(state) {
  shown = state;
  redrawChooser();
}

export function redrawChooser() {
  byId("chooser").hidden = !shown;
  if (!shown) return;
  const { underWay, trouble } = shown;
  document.title = t("app.name");
  byId("trouble").textContent = trouble?.() ?? "";
  byId("languages").replaceChildren(languageSwitch());
  byId("choices").replaceChildren(...KINDS.map((kind) => choice(kind, underWay.includes(kind))));
}

/** @param {import("../game/rules.js").Kind} kind @param {boolean} underWay */
function choice(kind, underWay) {
  const cards = SAMPLES[kind].map((card) => cardPicture(card, { compact: false }));
  const button = element(
    "button",
    "choice",
    element("span", "sample", ...cards),
    element("span", "name", t(`game.${kind}`)),
    element("span", "about", t(`game.${kind}.about`)),
    element("span", "length", t(`game.${kind}.length`)),
    element("span", "button primary", t(underWay ? "action.continue" : "action.play")),
  );
  button.dataset.game = kind;
  return button;
}
