// A list of the sections that stays in view. It is buttons, since links would add to the browser's history.

import { aria, button, element } from "../../browser/dom.js";
import { guideText } from "./texts.js";

// A section is the one being read once its heading is in this top part of the sheet.
const READING_LINE = 0.35;

/** @param {HTMLElement[]} sections each starting with its heading @param {HTMLElement} sheet which scrolls them */
export function tableOfContents(sections, sheet) {
  const buttons = sections.map((section) => {
    const heading = /** @type {HTMLElement} */ (section.firstElementChild);
    heading.tabIndex = -1;
    const go = () => {
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    };
    return button("", go, String(heading.textContent));
  });
  const list = aria(element("nav", "guide-contents", ...buttons), { label: guideText("contents") });

  let pressed = false;
  for (const type of ["pointerdown", "pointerup", "pointerleave"]) {
    list.addEventListener(type, () => {
      pressed = type === "pointerdown";
    });
  }

  /** @param {HTMLElement} current */
  const mark = (current) => {
    if (current.hasAttribute("aria-current")) return;
    for (const each of buttons) aria(each, { current: each === current ? "true" : null });
    // On a phone the list is wider than the screen. Slid during a press, it would lose the click.
    if (!pressed) list.scrollLeft = current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
  };
  sheet.onscroll = () => {
    const line = sheet.getBoundingClientRect().top + sheet.clientHeight * READING_LINE;
    const reached = sections.findLastIndex((section) => section.getBoundingClientRect().top < line);
    // On a tall screen the last heading never gets as far as the line.
    const atEnd = sheet.scrollTop + sheet.clientHeight > sheet.scrollHeight - 2;
    mark(buttons[atEnd ? buttons.length - 1 : Math.max(reached, 0)]);
  };
  aria(buttons[0], { current: true });
  return list;
}
