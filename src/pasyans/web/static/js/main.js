// Starts the page, and gives its buttons and keys their work.

import { sharedArt } from "../art/deck.js";
import { redrawChooser } from "./ui/chooser.js";
import { byId, closeDialogs, openDialog } from "./ui/dom.js";
import { dismissEnding } from "./ui/ending.js";
import { Lobby } from "./ui/lobby.js";
import { askForDeal } from "./ui/newdeal.js";
import { clearNote } from "./ui/notes.js";
import { Screen } from "./ui/screen.js";
import { copyLink, pickFile, saveFile } from "./ui/sharing.js";
import { guardAgainstDoubleClicks } from "./ui/slips.js";
import { chooseLanguage, loadTexts } from "./ui/texts.js";

document.body.insertAdjacentHTML("beforeend", sharedArt);
await loadTexts();
guardAgainstDoubleClicks();

const screen = new Screen();
const lobby = new Lobby(screen);

/** By `data-action`. Each closes the dialog that it stands in. @type {Record<string, () => unknown>} */
const actions = {
  undo: () => screen.travel("undo"),
  redo: () => screen.travel("redo"),
  menu: () => openDialog(byId("menu", HTMLDialogElement)),
  new: () => screen.sitting && askForDeal(screen.sitting.game.deal, (...request) => lobby.deal(...request)),
  restart: () => lobby.restart(),
  back: () => lobby.goBack(),
  dismiss: () => dismissEnding(screen.sitting),
  link: () => screen.sitting && copyLink(screen.sitting.game.deal),
  save: () => screen.sitting && saveFile(screen.sitting.game),
  open: () => pickFile((file) => lobby.openFile(file)),
  close: () => {},
};

document.addEventListener("click", (event) => {
  const { action, game, language } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
  if (action || game) closeDialogs();
  if (action) actions[action]();
  if (game) lobby.switchTo(game);
  if (language) {
    chooseLanguage(language);
    clearNote();
    screen.redraw();
    redrawChooser();
  }
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") screen.putBack();
  // In a Russian layout the key that makes Z says "я", so there its place counts.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (letter !== "z" && letter !== "y")) return;
  event.preventDefault();
  screen.travel(letter === "y" || event.shiftKey ? "redo" : "undo");
});

document.addEventListener("visibilitychange", () => document.hidden || screen.sitting?.refresh());
window.addEventListener("focus", () => screen.sitting?.refresh());
window.addEventListener("popstate", () => lobby.followAddress());
window.addEventListener("beforeunload", (event) => lobby.shelf.atRisk && event.preventDefault());

await lobby.followAddress();
