// The help pages, as a dialog over the game.

import { button, element } from "../../browser/dom.js";
import { offers } from "../../core/registry.js";
import { settings } from "../../sync/settings.js";
import { loadGuideTexts, t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { gameTabs } from "../parts.js";
import { tableOfContents } from "./contents.js";
import { emblem } from "./pictures.js";
import { sections } from "./sections.js";
import { guideLines, guideText } from "./texts.js";

/** @param {string} gameName the page to open at @param {Record<string, import("../../core/game-description.js").Guide>} guides @param {(game: string) => unknown} startLesson */
export function openGuide(gameName, guides, startLesson) {
  const article = element("article");
  article.classList.toggle("large-print", settings.large_print);
  // Another device may have changed the language meanwhile.
  const games = gameTabs(Object.keys(guides), gameName, (game) =>
    loadGuideTexts().then(
      () => show(game),
      () => {},
    ),
  );
  openDialog({ id: "guide", title: t("action.guide"), wide: true }, games, article);
  show(gameName);

  /** @param {string} game */
  function show(game) {
    const lesson = button("button", () => startLesson(game), icon("lesson"), guideText("lesson"));
    lesson.hidden = !offers(game, "lesson");
    const title = element("h3", "", t(`game.${game}`));
    const lead = guideLines("lead", game);
    const cover = element("div", "guide-cover", title, ...lead, lesson, emblem(guides[game].emblem));
    const parts = sections(game, guides[game]);
    const sheet = /** @type {HTMLElement} */ (article.parentElement);
    article.dataset.guide = game;
    article.replaceChildren(cover, tableOfContents(parts, sheet), element("div", "rows guide-text", ...parts));
  }
}
