// What each button does, by its `data-action`. Keys press the same buttons.

import { download, pickFile } from "../browser/files.js";
import { loadStyleSheet } from "../browser/style-sheet.js";
import { gameNamed, gameNames, offers } from "../core/registry.js";
import { currentDay } from "../deals/days.js";
import { openCoachMenu, openDealMenu, openMenu } from "../dialogs/menu.js";
import { askForDeal } from "../dialogs/new-deal.js";
import { pushDialogEntry } from "../links/address.js";
import { loadGuideTexts, t } from "../texts/texts.js";
import { closeDialog } from "../widgets/dialog.js";
import { note, noteError } from "../widgets/notes.js";
import { toggleHiddenCards } from "./ending.js";
import { openGame } from "./open-game.js";

/** @import { Steps } from "../history/document.js" */

// A larger file that is plainly no record is refused here. Of a photo, the server would say only that it is too large.
const LARGEST_UPLOAD = 1_000_000;

/**
 * By the name of each game that has one.
 * @template {"guide" | "lesson"} Part @param {Part} part
 * @returns {Promise<Record<string, Awaited<ReturnType<NonNullable<import("../core/game-description.js").GameDescription[Part]>>>["default"]>>}
 */
async function partsOfGames(part) {
  const load = async (/** @type {string} */ game) => [game, (await gameNamed(game)[part]?.())?.default];
  return Object.fromEntries(await Promise.all(gameNames(part).map(load)));
}

/** The table needs none of these, so they load after it. */
const LATER = {
  celebration: () => import("./celebration.js"),
  daily: () => import("../dialogs/daily/daily.js"),
  achievements: () => import("./achievement-list.js"),
  guide: () => Promise.all([import("../dialogs/guide/guide.js"), partsOfGames("guide"), loadGuideTexts()]),
  keys: () => import("../dialogs/key-list.js"),
  lesson: () => Promise.all([import("../play/lesson.js"), partsOfGames("lesson")]),
  pasted: () => import("../links/pasted.js"),
  past: () => import("../dialogs/statistics/past.js"),
  review: () => Promise.all([import("../review/review.js"), loadStyleSheet("review")]),
  settings: () => import("../dialogs/settings.js"),
  share: () => import("../dialogs/share/share.js"),
  dailyStatus: () => import("./daily-status.js"),
  statistics: () => import("../dialogs/statistics/statistics.js"),
};

/** Many players never want these, so they load only when they are asked for. */
const ON_REQUEST = {
  account: () => import("../dialogs/account/account.js"),
  advice: () => import("../coach/adviser.js"),
  files: () => import("../formats/reading.js"),
  practice: () => Promise.all([import("../practice/practice.js"), loadStyleSheet("practice")]),
};

/** So that they open while the server is away. */
export const loadDialogs = () => Promise.allSettled(Object.values(LATER).map((load) => load()));

/** @param {import("./game-screen.js").GameScreen} screen @param {import("./router.js").Router} router @returns {(action: string, game?: string) => unknown} */
export function actionRunner(screen, router) {
  /** @template Module @param {() => Promise<Module>} load @param {(module: Module) => unknown} use */
  const withModule = (load, use) => load().then(use, () => note(t("note.reload")));

  /** @param {string} game */
  const startLesson = (game) =>
    withModule(LATER.lesson, ([{ Lesson }, lessons]) => {
      closeDialog();
      pushDialogEntry();
      screen.openActivity(new Lesson(game, lessons[game], () => router.play(game)));
    });

  /** @param {() => Promise<import("../history/session.js").GameSession | null>} find the game */
  const review = (find) =>
    withModule(LATER.review, async ([{ Review }]) => {
      closeDialog();
      try {
        const session = await find();
        if (session) screen.openActivity(new Review(session, screen, (chosen) => router.replaceGame(chosen)));
      } catch (error) {
        noteError(error);
      }
    });

  /** @param {(adviser: import("../coach/adviser.js").Adviser) => unknown} use */
  const withAdviser = (use) =>
    withModule(ON_REQUEST.advice, ({ Adviser }) => {
      screen.adviser ??= new Adviser(screen, perform);
      use(screen.adviser);
    });

  /** @param {string} id @param {Steps} steps */
  const resume = (id, steps) => {
    closeDialog();
    router.resume(id, steps);
  };

  /** An export is no game, and is shown the way to the import. @param {File} file */
  const openFile = async (file) => {
    const fileKind = await ON_REQUEST.files()
      .then(({ kindOf }) => kindOf(file))
      .catch(() => null);
    if (fileKind === "export") withModule(ON_REQUEST.account, ({ offerImport }) => offerImport(router, file));
    else if (fileKind === "foreign" && file.size > LARGEST_UPLOAD) note(t("error.foreign_file"));
    else router.openFile(file);
  };

  /** @type {Record<string, (game: string) => unknown>} */
  const anywhere = {
    undo: () => screen.activity?.mode !== "lesson" && screen.play?.undo(),
    redo: () => screen.play?.redo(),
    leave: () => screen.closeActivity(),
    step_back: () => screen.stepBack(),
    live: () => withAdviser((adviser) => adviser.render()),
    open: () => pickFile(openFile),
    account: () => withModule(ON_REQUEST.account, ({ openAccount }) => openAccount(router)),
    lesson: startLesson,
    practice: (game) => withModule(ON_REQUEST.practice, ([{ openPractice }]) => openPractice(game, screen)),
    today: (game) => router.dealOfTheDay(game, currentDay()).catch(noteError),
    guide: (game) => withModule(LATER.guide, ([{ openGuide }, guides]) => openGuide(game, guides, startLesson)),
    keys: (game) => withModule(LATER.keys, ({ openKeyList }) => openKeyList(game)),
    settings: () => withModule(LATER.settings, ({ openSettings }) => openSettings(screen.play)),
    statistics: (game) => withModule(LATER.statistics, ({ openStatistics }) => openStatistics(game)),
    daily: (game) => withModule(LATER.daily, ({ openDaily }) => openDaily(game, router)),
    past: (game) =>
      withModule(LATER.past, ({ openPastGames }) =>
        openPastGames(game, { resume, review: (id, steps) => review(() => openGame(id, steps)) }),
      ),
  };

  /** @type {Record<string, (play: import("../play/play.js").Play) => unknown>} */
  const inGame = {
    hint: () => withAdviser((adviser) => adviser.hint()),
    watch: () => withAdviser((adviser) => adviser.watchCoach()),
    verdict: () => withAdviser((adviser) => adviser.verdict()),
    review: () => review(async () => screen.session),
    finish: (play) => screen.finisher.withLine((line) => play.finish(line)),
    rewind: (play) => play.rewind(),
    reveal: ({ table }) => screen.session && toggleHiddenCards(screen.session, table),
    menu: ({ game }) => openMenu(game),
    this_deal: () => screen.session && openDealMenu(screen.session, router.hasEarlier),
    coach: openCoachMenu,
    start: () => router.start(),
    new: ({ game }) => askForDeal(game.deal, router),
    restart: () => router.restart(),
    back: () => router.goBack(),
    link: ({ game }) => withModule(LATER.share, ({ shareDeal }) => shareDeal(game.deal)),
    share_position: ({ game }) => withModule(LATER.share, ({ shareDeal }) => shareDeal(game.deal, game.made)),
    share_result: () => withModule(LATER.share, ({ shareResult }) => screen.session && shareResult(screen.session)),
    save: ({ game }) => {
      const file = new Blob([`${JSON.stringify(game.record())}\n`], { type: "application/json" });
      download(file, `${game.deal.game}-${game.deal.number ?? "game"}.json`);
    },
  };

  /** @param {string} action @param {string} [game] if the button names one, by its `data-for-game` */
  function perform(action, game = screen.play?.game.deal.game ?? gameNames(action)[0]) {
    if (!offers(game, action)) return;
    const { play, activity } = screen;
    if (activity?.actions?.[action]) return activity.actions[action]();
    if (action in anywhere) return anywhere[action](game);
    if (action in inGame) return play && !activity && inGame[action](play);
    const tool = gameNamed(game).tools?.find(({ name }) => name === action);
    // A retry or a puzzle has no buttons for tools, so only those without one work there.
    if (!activity || (["retry", "practice"].includes(activity.mode) && !tool?.icon)) play?.useTool(tool);
  }
  return perform;
}
