// One past game: its result, each of its lines, and the way to remove it.

import { aria, button, element, withLabel } from "../../browser/dom.js";
import { offers } from "../../core/registry.js";
import { ownLine } from "../../history/accuracy.js";
import { capitalised, clockTime, locale, t } from "../../texts/texts.js";
import { icon } from "../../widgets/icons.js";
import { variantName } from "./parts.js";

/** @import { PlayedGame, PlayedLine } from "../../history/results.js" */

/**
 * @typedef {(id: string, steps: import("../../history/document.js").Steps) => unknown} Action `steps` names the line
 * @typedef {{resume: Action, review: Action}} Actions
 */

let linesDrawn = 0;

/** @param {PlayedGame} game @param {Actions} actions @param {() => unknown} remove */
export function rowOf(game, actions, remove) {
  const others = game.lines.filter((line) => line !== game.main).reverse();
  const [first, ...rest] = [game.main, ...others].map((line) => lineOf(game, line, actions));
  const aboutId = first.children[0].id;
  const ask = button("remove", () => showQuestion(true), icon("remove"));
  first.append(aria(withLabel(ask, t("past.remove")), { describedby: aboutId }));

  const prompt = Object.assign(element("p", "", t("past.remove.question")), { id: `${aboutId}-question` });
  const keep = button("button", () => showQuestion(false), t("past.remove.no"));
  const answers = [keep, button("button danger", remove, t("past.remove.yes"))];
  for (const answer of answers) aria(answer, { describedby: `${prompt.id} ${aboutId}` });
  const question = element("div", "prompt question", prompt, element("div", "button-row", ...answers));

  /** @param {boolean} shown */
  function showQuestion(shown) {
    if (shown) first.after(question);
    else question.remove();
    (shown ? keep : ask).focus();
  }
  return element("li", "raised rows", first, ...rest);
}

/** @param {PlayedGame} game @param {PlayedLine} played @param {Actions} actions */
function lineOf(game, played, { resume, review }) {
  const { document, line, help } = played;
  const { number, imported } = game;
  const isMain = played === game.main;
  const result = isMain ? game.result : line.won ? "won" : line.dead_end ? "dead_end" : "unfinished";
  const isKept = line.won?.replayable ?? true;
  const moves = t("count.moves", { count: line.move_count });
  const deal = [
    number ? t("deal.numbered", { number }) : t("deal.unnumbered"),
    variantName(game.game, game.rules),
    imported && number && t("past.import"),
  ];
  const notes = [...(isMain ? deal : [t("past.fork")]), help && t("review.helped"), !isKept && t("past.not_kept")];
  // Someone else's game was not timed here from its first move.
  const score = line.elapsed_ms && !imported ? t("past.score", { moves, time: clockTime(line.elapsed_ms) }) : moves;
  const about = element(
    "div",
    "about",
    element("strong", `result ${result}`, line.won && icon("crown"), t(`past.${result}`)),
    element("span", "", score),
    element("div", "when", when(new Date(line.at)), played === ownLine(game) && element("span", "accuracy")),
    element("small", "", notes.filter(Boolean).join("\u00a0· ")),
  );
  about.id = `past-line-${++linesDrawn}`;

  /** Every row has the same buttons, so each says which game it is for. @param {string} className @param {Action} action @param {(Node | string)[]} label */
  function actionButton(className, action, ...label) {
    const made = button(className, () => action(document.id, line.steps), ...label);
    return aria(made, { describedby: about.id });
  }
  const buttons = element(
    "div",
    "ways",
    actionButton(
      result === "under_way" ? "button primary" : "button",
      resume,
      t(line.won ? "past.open" : "past.resume"),
    ),
    isKept && offers(game.game, "review") && actionButton("button", review, icon("review"), t("action.review.short")),
  );
  return element("div", "line", about, buttons);
}

/** Such as "Yesterday, 18:40", or "3 March, 9:15". @param {Date} date */
function when(date) {
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  const daysAgo = [today, yesterday].findIndex((day) => day.toDateString() === date.toDateString());
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  const day =
    daysAgo < 0
      ? date.toLocaleDateString(locale(), { day: "numeric", month: "long", year })
      : new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(-daysAgo, "day");
  const made = element("time", "", `${capitalised(day)}, ${date.toLocaleTimeString(locale(), { timeStyle: "short" })}`);
  made.dateTime = date.toISOString();
  return made;
}
