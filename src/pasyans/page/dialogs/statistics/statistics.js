// The statistics dialog: which games to count, and what they come to.

import { button, element, setText, withData } from "../../browser/dom.js";
import { variantOf } from "../../core/deal.js";
import { gameNamed, gameNames } from "../../core/registry.js";
import { latestOwnLines } from "../../history/accuracy.js";
import { figuresOf, periodsOf, selectGames } from "../../history/statistics.js";
import { games } from "../../sync/current-player.js";
import { changeSetting, settings } from "../../sync/settings.js";
import { capitalised, t } from "../../texts/texts.js";
import { openDialog } from "../../widgets/dialog.js";
import { switchField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { followGames, gameTabs, tabs } from "../parts.js";
import { accuracyChart, GAMES_CHARTED } from "./accuracy-chart.js";
import { BackgroundAnalysis } from "./background-analysis.js";
import { chart, edgesOf } from "./chart.js";
import { mainFigures, otherFigures } from "./figures.js";
import { noGames, variantName, variantsOf } from "./parts.js";

/** @import { PlayedGame } from "../../history/results.js" */
/** @import { Span } from "./chart.js" */

/** @type {Span[]} */
const SPANS = ["days", "months"];
const SMALL_PRINT = ["played", "unfinished", "streak", "help", "imported", "fork", "accuracy"];

/** @param {string} gameName the game to show first */
export function openStatistics(gameName) {
  let span = SPANS[0];
  let imported = false;
  const variant = element("select");
  variant.onchange = () => redraw();
  const variantField = element("label", "field", element("span", "unseen", t("statistics.variant")), variant);
  const importedField = switchField({ name: "imported", label: t("statistics.with_imported"), on: imported }, (on) => {
    imported = on;
    redraw();
  });
  const gameChoice = gameTabs(gameNames(), gameName, (chosen) => {
    gameName = past.dataset.forGame = chosen;
    redraw();
  });
  const legend = t("statistics.chart");
  const label = (/** @type {Span} */ value) => t(`statistics.chart.${value}`);
  const spans = tabs({ name: "span", legend, values: SPANS, chosen: span, label }, (chosen) => {
    span = chosen;
    redraw();
  });
  const leftOutText = element("p");
  const putBack = button("button", () => countFrom(0), t("statistics.put_back"));
  const leftOut = element("div", "prompt left-out", leftOutText, putBack);
  const startAfresh = button("button", () => countFrom(games.stamp().order), t("statistics.afresh"));
  const afresh = element("div", "rows afresh", startAfresh, element("small", "", t("statistics.afresh.note")));
  const [figures, others, plot] = [element("div", "rows"), element("div"), element("div")];
  const overTime = element("div", "rows over-time", element("h3", "", legend), spans, plot, afresh);
  const trend = element("div");
  const accuracy = element("div", "rows", element("h3", "", t("accuracy.title")), trend);
  accuracy.hidden = true;
  const more = folded("statistics.more", element("div", "rows more", others, overTime));
  const results = element("div", "results", more, smallPrint());
  const past = element("button", "button", icon("past"), t("past.title"));
  withData(past, { action: "past", forGame: gameName });
  const empty = noGames("statistics");
  variantField.hidden = importedField.hidden = leftOut.hidden = figures.hidden = results.hidden = empty.hidden = true;

  /** @param {PlayedGame[]} played */
  function draw(played) {
    const every = selectGames(played, { game: gameName, imported: true });
    offerVariants(every);
    // A choice is offered only if it could change something.
    variantField.hidden = variant.length < 3;
    importedField.hidden = !every.some((game) => game.imported);
    figures.hidden = results.hidden = !every.length;
    empty.hidden = !results.hidden;

    const choice = { game: gameName, variant: variant.value, imported };
    const chosen = selectGames(every, { ...choice, from: settings.figures_from });
    const earlier = selectGames(every, choice).length - chosen.length;
    leftOut.hidden = !earlier;
    setText(leftOutText, t("statistics.left_out", { count: earlier }));
    afresh.hidden = !chosen.length;
    const [found, edges] = [figuresOf(chosen), edgesOf(span)];
    figures.replaceChildren(...mainFigures(found));
    others.replaceChildren(otherFigures(found));
    plot.replaceChildren(chart(span, edges, periodsOf(chosen, edges.map(Number))));

    const own = latestOwnLines(chosen, GAMES_CHARTED);
    analysis.follow(own);
    accuracy.hidden = !chosen.length || !gameNamed(gameName).hasEngine;
    trend.replaceChildren(accuracyChart(own, analysis.isWorking));
  }

  /** An unchanged list is left alone, as it may be open. @param {PlayedGame[]} every */
  function offerVariants(every) {
    const met = new Set(every.map(({ rules }) => variantOf(gameName, rules)));
    const options = variantsOf(gameName)
      .filter((rules) => met.has(variantOf(gameName, rules)))
      .map((rules) => {
        const name = variantName(gameName, rules) || t("statistics.variant.default");
        const value = variantOf(gameName, rules);
        return new Option(capitalised(name), value, false, value === variant.value);
      });
    options.unshift(new Option(t("statistics.variant.all"), ""));
    const values = (/** @type {Iterable<HTMLOptionElement>} */ list) => [...list].map(({ value }) => value).join();
    if (values(options) !== values(variant.options)) variant.replaceChildren(...options);
  }

  /** Each of the two buttons gives way to the other, which takes the focus. @param {number} order */
  function countFrom(order) {
    changeSetting("figures_from", order);
    redraw();
    (order ? putBack : startAfresh).focus({ preventScroll: true });
    dialog.querySelector(".sheet")?.scrollTo(0, 0);
  }

  const choices = element("div", "rows choices", gameChoice, variantField, importedField);
  const about = { id: "statistics", title: t("statistics.title"), wide: true };
  const dialog = openDialog(about, choices, leftOut, empty, figures, accuracy, past, results);
  const redraw = followGames(dialog, draw);
  const analysis = new BackgroundAnalysis(dialog, redraw);
}

function smallPrint() {
  const points = SMALL_PRINT.map((name) => element("li", "", t(`statistics.counting.${name}`)));
  return folded("statistics.counting", element("ul", "", ...points));
}

/** @param {string} title a text's key @param {Node} content */
const folded = (title, content) => element("details", "", element("summary", "", t(title)), content);
