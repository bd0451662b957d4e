// The help pages, as a dialog over the game.

import { KINDS } from "../game/rules.js";
import { settings } from "../sync/settings.js";
import { openDialog } from "../ui/dialogs.js";
import { button, element } from "../ui/dom.js";
import { choiceField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/texts.js";
import { contents } from "./contents.js";
import { OUTLINES } from "./outline.js";
import { emblem } from "./pictures.js";
import { sections } from "./sections.js";
import { lines, words } from "./words.js";

/** @typedef {import("../game/rules.js").Kind} Kind */

/** @param {Kind} kind the page to open at @param {{startLesson: (kind: Kind) => unknown}} actions */
export function openGuide(kind, { startLesson }) {
  const article = element("article");
  article.classList.toggle("large-print", settings.large_print);
  const games = choiceField(
    { name: "guide-game", legend: words("game"), values: KINDS, chosen: kind, label: (game) => t(`game.${game}`) },
    show,
  );
  games.querySelector("legend")?.classList.add("unseen");
  openDialog({ id: "guide", title: t("action.guide"), wide: true }, games, article);
  show(kind);

  /** @param {Kind} game */
  function show(game) {
    const lesson = button("button", () => startLesson(game), icon("lesson"), words("lesson"));
    const title = element("h3", "", t(`game.${game}`));
    const cover = element("div", "guide-cover", title, ...lines(`${game}.lead`), lesson, emblem(OUTLINES[game].emblem));
    const parts = sections(game);
    const sheet = /** @type {HTMLElement} */ (article.parentElement);
    article.dataset.kind = game;
    article.replaceChildren(cover, contents(parts, sheet), element("div", "guide-text", ...parts));
  }
}
