// The guide's texts, ready for the page.

import { element } from "../../browser/dom.js";
import { t } from "../../texts/texts.js";

/** Controls are named by their own texts, so that the guide cannot fall behind them. @param {string} game */
const labels = (game) => ({
  new: t("action.new"),
  undo: t("action.undo"),
  redo: t("action.redo"),
  rewind: game && t("action.rewind", { game }),
  finish: t("action.finish"),
  hint: t("action.hint"),
  ask: t("advice.ask"),
  watch: t("action.watch"),
  verdict: t("action.verdict"),
  review: t("action.review"),
  check: t("review.ask"),
  practice: t("action.practice"),
  reveal: t("action.reveal"),
  share: t("action.link"),
  coach: t("action.coach"),
  this_deal: t("action.this_deal"),
});

/** A dash stays with the word before it: it must not start a line. @param {string} name a key, less its prefix @param {string} [game] */
export const guideText = (name, game = "") => t(`guide.${name}`, { ...labels(game), game }).replaceAll(" —", "\u00a0—");

/** An element for each line of a text. @param {string} name @param {string} [game] @param {"p" | "li"} [tag] */
export const guideLines = (name, game, tag = "p") =>
  guideText(name, game)
    .split("\n")
    .map((line) => element(tag, "", line));
