// Says what is left in the stock.

import { brokenRule, columnsOf } from "../game/rules.js";
import { element } from "../ui/dom.js";
import { t } from "../ui/texts.js";

/** @param {import("../game/rules.js").Position} position @param {HTMLElement} pile @param {HTMLElement} caption */
export function describeStock(position, pile, caption) {
  const count = position.piles.stock.length;
  const deals = Math.ceil(count / columnsOf(position).length);
  const lines = [count ? t("count.cards", { count }) : t("stock.empty")];
  const { redeals } = position;
  if (position.deal.game === "harp") lines.push(t(redeals ? "count.redeals" : "stock.no_redeals", { count: redeals }));
  else if (deals) lines.push(t("count.deals", { count: deals }), t(deals > 1 ? "stock.last_is_short" : "stock.last"));

  pile.dataset.state = count ? "cards" : brokenRule(position, "r") ? "spent" : "redeal";
  pile.ariaLabel = `${t("pile.stock")}: ${lines.join(", ")}`;
  caption.replaceChildren(...lines.map((line) => element("span", "", line)));
}
