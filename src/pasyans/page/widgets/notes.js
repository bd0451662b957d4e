// A passing note. A screen reader says it too.

import { button, byId, element } from "../browser/dom.js";
import { restoreLostFocus } from "../browser/focus.js";
import { problemOf } from "../core/refusal.js";
import { errorMessage } from "../texts/texts.js";

const SHORTEST_MS = 2500;
const MS_PER_LETTER = 45;
const TIME_TO_ACT_MS = 6000;

const holder = byId("note");
let timer = 0;

/** @param {string} text @param {{label: string, run: () => void}} [action] */
export function note(text, action) {
  const bubble = element("div", "bar", element("p", "", text));
  if (action) {
    const run = () => {
      clearNote();
      action.run();
    };
    bubble.append(button("button primary", run, action.label));
  }
  holder.replaceChildren(bubble);
  clearTimeout(timer);
  timer = setTimeout(expire, SHORTEST_MS + MS_PER_LETTER * text.length + (action ? TIME_TO_ACT_MS : 0));
}

/** @param {unknown} error a `Refusal` */
export const noteError = (error) => note(errorMessage(problemOf(error)));

/** The text of the note that is showing, or "". */
export const shownNote = () => holder.querySelector("p")?.textContent ?? "";

export function clearNote() {
  const hadFocus = holder.contains(document.activeElement);
  holder.replaceChildren();
  if (hadFocus) restoreLostFocus();
}

/** Not from under someone who is about to press its button. */
function expire() {
  if (holder.querySelector("button:is(:hover, :focus)")) timer = setTimeout(expire, SHORTEST_MS);
  else clearNote();
}
