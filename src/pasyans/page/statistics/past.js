// The list of past games, the latest first, a page at a time.

import { openDialog } from "../ui/dialogs.js";
import { button, element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capitalised, clockTime, t } from "../ui/texts.js";
import { gameTabs, Loader, locale, noGames, variantName } from "./parts.js";

/**
 * @typedef {import("../game/rules.js").Kind} Kind
 * @typedef {{id: string, played_at: string, origin: string, number: string | null, result: string, move_count: number,
 *   elapsed_ms: number | null, helped: boolean, rules: import("../game/rules.js").Options}} PastGame
 * @typedef {{resume: (id: string) => unknown, replay: (id: string) => unknown, review: (id: string) => unknown}} Actions
 */

/** @param {Kind} kind the game to show first @param {Actions} actions */
export function openPastGames(kind, actions) {
  let before = "";
  const loader = new Loader();
  const list = element("ol", "games");
  const empty = noGames("past");
  const more = button("button", load, t("past.more"));

  /** @param {Kind} chosen */
  function start(chosen) {
    kind = chosen;
    before = "";
    list.replaceChildren();
    list.hidden = empty.hidden = more.hidden = true;
    load();
  }

  function load() {
    loader.load(`past/${kind}`, { before }, show, () => {
      more.hidden = true;
    });
  }

  /** @param {{games: PastGame[], more: boolean}} page */
  function show(page) {
    const rows = page.games.map((game) => row(kind, game, actions));
    list.append(...rows);
    list.hidden = !list.children.length;
    empty.hidden = !list.hidden;
    more.hidden = !page.more;
    // The keyboard goes on from the first game that is new.
    if (before) rows[0]?.querySelector("button")?.focus();
    const last = page.games.at(-1);
    if (last) before = `${last.played_at},${last.id}`;
  }

  const about = { id: "past", title: t("past.title"), wide: true };
  openDialog(about, gameTabs(kind, start), empty, list, more, loader.trouble);
  start(kind);
}

/** @param {Kind} kind @param {PastGame} game @param {Actions} actions */
function row(kind, game, { resume, replay, review }) {
  const { id, number, result, origin, elapsed_ms } = game;
  const isWon = result === "won";
  const moves = t("count.moves", { count: game.move_count });
  const notes = [
    number ? t("deal.numbered", { number }) : t("deal.unnumbered"),
    variantName(kind, game.rules),
    (origin === "fork" || (origin === "import" && number)) && t(`past.${origin}`),
    game.helped && t("review.helped"),
  ];
  const about = element(
    "div",
    "about",
    element("strong", `result ${result}`, ...(isWon ? [icon("crown")] : []), t(`past.${result}`)),
    element("span", "", elapsed_ms ? t("past.score", { moves, time: clockTime(elapsed_ms) }) : moves),
    when(new Date(game.played_at)),
    element("small", "", notes.filter(Boolean).join("\u00a0· ")),
  );
  about.id = `past-${id}`;
  const buttons = [
    button(
      result === "under_way" ? "button primary" : "button",
      () => resume(id),
      t(isWon ? "past.open" : "past.resume"),
    ),
    button("button", () => replay(id), icon("play"), t("past.replay")),
    button("button", () => review(id), icon("review"), t("action.review.short")),
  ];
  // Every row has the same buttons, so each says which game it is for.
  for (const made of buttons) made.setAttribute("aria-describedby", about.id);
  return element("li", "", about, element("div", "ways", ...buttons));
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
