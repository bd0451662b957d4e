// The first screen: each game to play or to go on with, and today's deals. It is built once and then only reworded,
// so that nothing is taken from under a finger or the focus.

import { byId, element, setText, withData } from "../browser/dom.js";
import { progressOf } from "../core/position.js";
import { gameNamed, gameNames, offers } from "../core/registry.js";
import { currentDay } from "../deals/days.js";
import { oneReadAtATime } from "../sync/current-player.js";
import { dealName } from "../texts/deal-name.js";
import { capitalised, t } from "../texts/texts.js";
import { cardFan } from "../widgets/cards.js";
import { languageSwitch } from "../widgets/fields.js";
import { dayBadge, icon } from "../widgets/icons.js";

/**
 * @typedef {object} StartScreenState
 * @property {import("./open-game.js").GameUnderWay[]} underWay for each game, in order; none while they are not known
 * @property {() => string} [problemText] says why the address asked for did not open
 */

// A timer set for midnight would be late after the device has slept.
const DATE_CHECK_MS = 1000;

/** @type {StartScreenState | null} */
let shown = null;
let today = 0;

/** @param {string} className @param {string} key of a text that follows the language */
const label = (className, key) => withData(element("span", className), { text: key });

const gameCards = gameNames().map(addGameCard);
const dailyCards = gameNames("daily").map(addDailyCard);
setInterval(() => shown && today !== currentDay() && updateStartScreen(), DATE_CHECK_MS);

/** @param {StartScreenState | null} state null hides it */
export function showStartScreen(state) {
  const appears = state && !shown;
  shown = state;
  byId("start-screen").hidden = !shown;
  if (appears) redrawStartScreen();
  else updateStartScreen();
  if (!shown) for (const show of dailyCards) show(null);
}

/** After a change of language or settings. */
export function redrawStartScreen() {
  if (!shown) return;
  document.title = t("app.name");
  byId("languages").replaceChildren(languageSwitch());
  for (const gameName of gameNames()) {
    const cards = cardFan(gameNamed(gameName).sample, 11);
    document.querySelector(`.choice[data-game=${gameName}] .sample`)?.replaceChildren(...cards);
  }
  updateStartScreen();
}

function updateStartScreen() {
  if (!shown) return;
  const { underWay, problemText } = shown;
  today = currentDay();
  const isReturning = underWay.some(({ isKnown, session }) => isKnown || session);
  byId("start-screen").classList.toggle("returning", isReturning);
  setText(byId("start-problem"), problemText?.() ?? "");
  const isAnyUnderWay = underWay.some(({ session }) => session);
  for (const [index, show] of gameCards.entries()) show(underWay[index], isAnyUnderWay);
  showDailyStatus();
}

const showDailyStatus = oneReadAtATime(async () => {
  if (!shown) return;
  // Without the lists, the buttons stay plain, and say why when they are pressed.
  const found = await import("./daily-status.js").then(({ dailyStatus }) => dailyStatus(today)).catch(() => null);
  for (const [index, show] of dailyCards.entries()) show((shown && found?.[index]) ?? null);
});

/** @param {string} gameName @returns {(underWay: StartScreenState["underWay"][number] | undefined, isAnyUnderWay: boolean) => void} */
function addGameCard(gameName) {
  const [first, second, playLabel] = [element("span", "fact"), element("span", "fact"), element("span", "button")];
  const parts = [label("name", `game.${gameName}`), first, second, label("about", `game.${gameName}.about`), playLabel];
  const choice = element("button", "choice", element("span", "sample"), ...parts.flatMap((part) => [part, " "]));
  choice.dataset.game = gameName;
  const lesson = element(
    "button",
    "flat-button lesson-offer",
    icon("lesson"),
    label("unseen", `game.${gameName}`),
    " ",
  );
  lesson.append(label("", "action.lesson"));
  withData(lesson, { action: "lesson", forGame: gameName });
  byId("choices").append(element("div", "game-card", choice, lesson));

  return (underWay, isAnyUnderWay) => {
    const game = underWay?.session?.game;
    lesson.hidden = underWay?.isKnown || !offers(gameName, "lesson");
    playLabel.classList.toggle("primary", Boolean(game) || !isAnyUnderWay);
    setText(playLabel, t(game ? "action.continue" : "action.play"));
    setText(first, game ? dealName(game.deal) : t(`game.${gameName}.length`));
    setText(second, game ? describeProgress(game) : "");
  };
}

/** @param {import("../core/game.js").Game} game */
function describeProgress({ line, position }) {
  if (!line.cursor) return t("start_screen.no_moves");
  const { unit, home, total } = progressOf(position);
  return t(`start_screen.progress.${unit}`, { moves: t("count.moves", { count: line.cursor }), home, total });
}

/** @param {string} gameName @returns {(standing: {grade: string, mark?: import("../history/daily-marks.js").Mark, streak: number} | null) => void} */
function addDailyCard(gameName) {
  const [picture, state, streak] = ["key-day", "fact", "fact streak"].map((name) => element("span", name));
  const daily = element("button", "daily-card", label("name", `game.${gameName}`), picture, " ", state, " ", streak);
  byId("dailies").append(withData(daily, { action: "today", forGame: gameName }));

  return (status) => {
    const mark = status?.mark;
    const grade = status ? capitalised(t(`daily.grade.${status.grade}`)) : "";
    picture.className = `key-day ${mark ?? ""}`;
    if (picture.firstElementChild?.className !== `badge ${mark}`)
      picture.replaceChildren(mark ? dayBadge(mark) : icon("play"));
    setText(state, mark ? `${grade}, ${t(mark === "begun" ? "start_screen.begun" : "start_screen.won")}` : grade);
    setText(streak, status ? t("start_screen.streak", { days: t("daily.days", { count: status.streak }) }) : "");
  };
}
