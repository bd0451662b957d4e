// Applies the theme that the settings and the system ask for.

import { settings } from "../sync/settings.js";

const PACES = { slow: 1.8, normal: 1, fast: 0.5, off: 0 };

const dark = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const forcedColours = matchMedia("(forced-colors: active)");
const root = document.documentElement;

/** What every duration is multiplied by. At 0 nothing is animated. */
export const durationFactor = () =>
  reducedMotion.matches ? 0 : PACES[/** @type {keyof typeof PACES} */ (settings.speed)];

export function applyTheme() {
  Object.assign(root.dataset, {
    theme: settings.theme === "auto" ? (dark.matches ? "dark" : "light") : settings.theme,
    felt: settings.felt,
    colours: settings.four_colours ? "four" : "two",
    hand: settings.left_handed ? "left" : "right",
    motion: durationFactor() ? "on" : "off",
  });
  detectForcedDark();
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}

/** Some browsers darken a page whatever it asks. Then even the light scheme's text, which `::before` has, is white. */
function detectForcedDark() {
  const isWhite = getComputedStyle(root, "::before").color === "rgb(255, 255, 255)";
  root.toggleAttribute("data-darkened", isWhite && !forcedColours.matches);
}

root.addEventListener("transitionend", ({ target }) => target === root && detectForcedDark());
dark.addEventListener("change", applyTheme);
reducedMotion.addEventListener("change", applyTheme);
