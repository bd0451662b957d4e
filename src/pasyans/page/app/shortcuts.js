// The keyboard. A move takes two keys: the pile that it leaves, and the one that it goes to.

import { isHome } from "../core/position.js";
import { gameOf } from "../core/registry.js";
import { announce, announceTable } from "../play/screen-reader.js";
import { pileNames } from "../table/piles.js";
import { t } from "../texts/texts.js";
import { openedDialog } from "../widgets/dialog.js";

/** Keys that press a button, with its `data-action`. @type {Record<string, string>} */
const COMMANDS = {
  z: "undo",
  y: "redo",
  h: "hint",
  e: "finish",
  b: "rewind",
  n: "new",
  m: "menu",
  "?": "keys",
};
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** Where a layout has no Latin letter or plain digit on a key, as the Russian and French ones, its place counts. @param {KeyboardEvent} event */
function keyOf({ key, code, shiftKey }) {
  if (key === "?" || (code === "Slash" && shiftKey)) return "?";
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  return code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? key;
}

/** @param {import("./game-screen.js").GameScreen} screen @param {(action: string) => void} perform */
export function listenToKeys(screen, perform) {
  document.addEventListener("keydown", (event) => {
    if (openedDialog() || event.altKey) return;
    const key = keyOf(event);
    const tool = screen.play && gameOf(screen.play.game.position).tools?.find((each) => each.key === key);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      perform(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (screen.activity?.useKey?.(key, /** @type {Element} */ (event.target))) {
      // An activity's own keys come before the game's.
    } else if (key in COMMANDS) {
      // Held down, they would play hint after hint, or skip one puzzle after another.
      if (!event.repeat || (key !== "h" && key !== "n")) perform(COMMANDS[key]);
    } else if (tool) perform(tool.name);
    else if (!playKey(screen, key, event)) return;
    event.preventDefault();
  });
  // Without this, Space in some browsers would also press the pile that has the focus.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && /** @type {Element} */ (event.target).closest?.(".pile")) event.preventDefault();
  });
}

/** @param {import("./game-screen.js").GameScreen} screen @param {string} key @param {KeyboardEvent} event @returns {boolean} whether it was ours */
function playKey(screen, key, event) {
  const { play, selection } = screen;
  if (!play || !selection) return false;
  const { position } = play.game;
  const focused = event.target instanceof HTMLElement ? event.target : document.body;
  const onTable = !focused.matches("button:not(.pile), input, summary");
  const pile = { 0: "waste", w: "waste", f: pileNames(position).find(isHome) }[key] ?? key;

  if (key === "Escape") {
    screen.putBack();
    if (selection.clear()) announce(t("say.put_back"));
    else if (play.table.panel?.element.contains(focused)) play.table.piles.focus("stock");
    else screen.stepBack();
  } else if (key === "t") announceTable(position);
  else if (key === " " && onTable) {
    if (event.repeat) play.drawAnother();
    else selection.choose("stock");
  } else if (key in ARROWS && !focused.matches("input")) {
    const names = pileNames(position);
    const at = names.indexOf(focused.dataset.pile ?? "");
    const step = ARROWS[/** @type {keyof typeof ARROWS} */ (key)];
    play.table.piles.focus(at < 0 ? "1" : names[(at + step + names.length) % names.length]);
  } else if ((key === "ArrowUp" || key === "ArrowDown") && selection.hasSelection) {
    selection.resize(key === "ArrowUp" ? 1 : -1);
  } else if (Object.hasOwn(position.piles, pile)) {
    if (!event.repeat) selection.choose(pile);
    if (!onTable) play.table.focus();
  } else return false;
  if (key !== " " && key !== "Escape") play.table.showKeys(true);
  return true;
}
