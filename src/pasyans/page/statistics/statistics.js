// The statistics dialog: which games to count, and what they come to.

import { openDialog } from "../ui/dialogs.js";
import { element } from "../ui/dom.js";
import { switchField } from "../ui/fields.js";
import { capitalised, t } from "../ui/texts.js";
import { chart, edgesOf } from "./chart.js";
import { figureLists, winsByHelp } from "./figures.js";
import { gameTabs, Loader, noGames, tabs, variantName } from "./parts.js";

/**
 * @typedef {import("./chart.js").Span} Span
 * @typedef {{figures: import("./figures.js").Figures, periods: import("./chart.js").Period[],
 *   variants: import("../game/rules.js").Options[], has_imported: boolean}} Reply
 */

/** @type {Span[]} */
const SPANS = ["days", "months"];
const SMALL_PRINT = ["played", "unfinished", "streak", "help", "imported", "fork"];

/** @param {import("../game/rules.js").Kind} kind the game to show first */
export function openStatistics(kind) {
  let span = SPANS[0];
  const loader = new Loader();
  const variant = element("select");
  variant.onchange = load;
  const variantField = element("label", "field", element("span", "unseen", t("statistics.variant")), variant);
  let ownOnly = false;
  const importedField = switchField({ name: "own", label: t("statistics.own_only"), on: ownOnly }, (on) => {
    ownOnly = on;
    load();
  });
  const games = gameTabs(kind, (chosen) => {
    kind = chosen;
    variant.replaceChildren();
    load();
  });
  const legend = t("statistics.chart");
  const label = (/** @type {Span} */ value) => t(`statistics.chart.${value}`);
  const spans = tabs({ name: "span", legend, values: SPANS, chosen: span, label }, (chosen) => {
    span = chosen;
    load();
  });
  const [figures, byHelp, plot] = [element("div", "figures"), element("div"), element("div")];
  const overTime = element("div", "over-time", byHelp, element("h3", "", legend), spans, plot, smallPrint());
  const results = element("div", "results", figures, overTime);
  const empty = noGames("statistics");
  variantField.hidden = importedField.hidden = results.hidden = empty.hidden = true;

  function load() {
    const edges = edgesOf(span);
    const query = {
      rules: variant.value,
      imported: String(!ownOnly),
      edges: edges.map((edge) => edge.toISOString()).join(),
    };
    /** @param {Reply} reply */
    const show = (reply) => {
      if (!variant.length) offer(reply.variants);
      // A choice is offered only if it could change something.
      variantField.hidden = reply.variants.length < 2;
      importedField.hidden = !reply.has_imported;
      results.hidden = !reply.variants.length;
      empty.hidden = !results.hidden;
      figures.replaceChildren(...figureLists(reply.figures));
      byHelp.replaceChildren(winsByHelp(reply.figures));
      plot.replaceChildren(chart(span, edges, reply.periods));
    };
    // Figures left on show would pass for those of the new choice.
    loader.load(`statistics/${kind}`, query, show, () => {
      results.hidden = empty.hidden = true;
      if (!variant.length) variantField.hidden = true;
    });
  }

  /** @param {Reply["variants"]} variants */
  function offer(variants) {
    const names = variants.map((rules) => capitalised(variantName(kind, rules) || t("statistics.variant.default")));
    variant.append(
      new Option(t("statistics.variant.all"), ""),
      ...variants.map((rules, index) => new Option(names[index], JSON.stringify(rules))),
    );
  }

  const choices = element("div", "choices", games, variantField, importedField);
  openDialog({ id: "statistics", title: t("statistics.title"), wide: true }, choices, loader.trouble, empty, results);
  load();
}

function smallPrint() {
  const points = SMALL_PRINT.map((name) => element("li", "", t(`statistics.counting.${name}`)));
  return element("details", "", element("summary", "", t("statistics.counting")), element("ul", "", ...points));
}
