// Decides which game is on the screen.

import { restoreLostFocus } from "../browser/focus.js";
import { problemOf } from "../core/refusal.js";
import { isWon } from "../core/rules.js";
import { dailyNumber } from "../deals/lists.js";
import { updateVisit, visitOf } from "../history/visits.js";
import {
  addressOf,
  currentAddress,
  isAtStart,
  leftDialogEntry,
  readAddress,
  showAddress,
  showStartAddress,
} from "../links/address.js";
import { MODE } from "../sync/api.js";
import { games, onGamesChange, sync } from "../sync/current-player.js";
import { errorMessage, t } from "../texts/texts.js";
import { closeDialog, openedDialog } from "../widgets/dialog.js";
import { clearNote, note, noteError } from "../widgets/notes.js";
import { showSaveStatus } from "../widgets/save-status.js";
import { showAchievements } from "./ending.js";
import { gameAt, noteIfPlayedFurther, ownGameOr, waitForSync } from "./open-address.js";
import * as open from "./open-game.js";
import { showStartScreen } from "./start-screen.js";

/** @import { GameSession } from "../history/session.js" */
/** @import { LineRef } from "../history/visits.js" */

/** @param {GameSession} session @returns {LineRef} */
const lineRefOf = ({ id, line }) => ({ id, steps: line.steps });

export class Router {
  /** Opens the dialog of devices and data. */
  openAccount = () => {};
  #screen;
  /** Counts the player's requests, so that a slow answer never replaces a later one. */
  #requests = 0;
  /** The first screen, while it shows. @type {(import("./start-screen.js").StartScreenState & {address: string}) | null} */
  #startScreen = null;
  /** The key of a text that says why the games have gone, until it has been shown. @type {string | null} */
  #pendingNote = null;

  /** @param {import("./game-screen.js").GameScreen} screen */
  constructor(screen) {
    this.#screen = screen;
    screen.onLineKept = (session, steps) => this.offerWayBack(session, { id: session.id, steps }, "note.line_kept");
    onGamesChange((change) => this.#onGamesChange(change));
    // Nothing can be said before the page is up.
    const showStatus = () => this.#requests && showSaveStatus(screen.session);
    sync.addEventListener("change", showStatus);
    for (const type of ["saving", "change"]) games.addEventListener(type, showStatus);
  }

  /** Whether the game on the screen took the place of another game or line. */
  get hasEarlier() {
    return Boolean(visitOf(this.#screen.session?.id)?.earlier);
  }

  /** After Back or Forward, which first of all put away whatever lies over the game. */
  followHistory() {
    const closesNothing = leftDialogEntry() && !openedDialog() && !this.#screen.activity;
    closeDialog();
    this.#screen.closeActivity();
    const { session } = this.#screen;
    if (currentAddress() !== (session ? addressOf(session) : this.#startScreen?.address)) this.followAddress(true);
    // The dialog was closed already, and the player meant to leave the page beneath it.
    else if (closesNothing) history.back();
    // An address that is still being opened must not show after all.
    else this.#requests++;
  }

  /** Opens what the address names, or says why not. @param {boolean} [chosen] false for a mere reload */
  async followAddress(chosen = false) {
    const [request, written] = [++this.#requests, readAddress()];
    const isWanted = () => request === this.#requests;
    try {
      const address = await ownGameOr(written);
      await waitForSync(address, isWanted, this.#screen);
      const last =
        address.kind === "deal" ? open.unlessWon(await open.lastGame([address.dealRequest.game])) : undefined;
      const session = await gameAt(address);
      if (!isWanted()) return;
      if (!session) return await this.#showStart("stay");
      this.#show(session, "replace", last?.game.line.cursor ? lineRefOf(last) : undefined);
      if (chosen || address.kind === "deal") this.#markChosen(session);
      noteIfPlayedFurther(session, address);
    } catch (error) {
      const problem = problemOf(error);
      if (isWanted()) await this.#showProblem(problem);
    }
  }

  /** A phone that is picked up is not reloaded, so it looks for what another device has begun meanwhile. */
  async catchUp() {
    if (MODE !== "serve") return sync.refresh();
    const [request, before] = [this.#requests, await open.lastGame()];
    await sync.refresh();
    const latest = open.unlessWon(await open.lastGame());
    const { session } = this.#screen;
    if (latest && session && request === this.#requests && ![session.id, before?.id].includes(latest.id))
      note(t("note.newer"), { label: t("action.open_newer"), run: () => this.resume(latest.id) });
  }

  /** @param {string} game */
  switchTo(game) {
    const { session } = this.#screen;
    if (!session) this.play(game);
    else if (session.game.deal.game === game) this.#screen.closeActivity();
    else this.#showWhenFound(open.lastOrNew({ game }), (found) => this.#show(found, "push"));
  }

  /** The session of that game that is under way, or else a new one: never one that is over. @param {string} game */
  play(game) {
    if (open.unlessOver(this.#screen.session ?? undefined)?.game.deal.game === game)
      return this.#screen.closeActivity();
    const finding = open.gameUnderWay(game).then((session) => session ?? open.lastOrNew({ game }, open.unlessOver));
    this.#showWhenFound(finding, (session) => this.#show(session, "push"));
  }

  /** The first screen, with the game one step back in the browser's history. */
  start() {
    this.#requests++;
    return this.#showStart("push");
  }

  /** Throws if the deal is refused, for the dialog to say why. @param {import("../core/deal.js").DealRequest} dealRequest @param {() => boolean} stillWanted */
  async deal(dealRequest, stillWanted) {
    const session = await open.dealAnew(dealRequest);
    if (stillWanted()) this.replaceGame(session);
  }

  /** As `deal`, for a link that was pasted. @param {import("../links/parse.js").DealAddress} address @param {() => boolean} stillWanted */
  async openLink(address, stillWanted) {
    const session = await gameAt(await ownGameOr(address));
    if (!session || !stillWanted()) return;
    this.replaceGame(session);
    noteIfPlayedFurther(session, address);
  }

  /**
   * Goes back to the unfinished game of that day's deal, or else begins one. Throws if the lists are out of reach.
   * @param {string} game @param {number} day @param {() => boolean} [stillWanted]
   */
  async dealOfTheDay(game, day, stillWanted = () => true) {
    const request = ++this.#requests;
    const displaced = this.#screen.session ?? (await open.lastGame([game]));
    const session = await open.resumeOrDeal({ game, number: await dailyNumber(game, day) });
    if (request === this.#requests && stillWanted()) this.replaceGame(session, displaced);
  }

  restart() {
    const { session } = this.#screen;
    if (session) this.#showWhenFound(open.newSession(session.game.deal, "restart"), (found) => this.replaceGame(found));
  }

  /** @param {File} file */
  openFile(file) {
    this.#showWhenFound(open.openRecord(file), ({ session, count }) => {
      this.replaceGame(session);
      if (count > 1) note(t("note.first_of_many"));
    });
  }

  goBack() {
    const { session: before } = this.#screen;
    const earlier = visitOf(before?.id)?.earlier;
    if (!before || !earlier) return;
    this.#showWhenFound(open.openGame(earlier.id, earlier.steps), (session) => {
      this.#show(session, "push");
      if (session.id === before.id) updateVisit(session.id, { earlier: lineRefOf(before) });
    });
  }

  /** @param {string} id one of the past games @param {LineRef["steps"]} [steps] of one of its lines */
  resume(id, steps) {
    this.#showWhenFound(open.openGame(id, steps), (found) => this.replaceGame(found));
  }

  /** Puts it in place of the game on the screen, with a way back. @param {GameSession} session @param {GameSession | null} [before] */
  replaceGame(session, before = this.#screen.session) {
    this.#requests++;
    let earlier;
    // After two new deals in a row, the way back still leads to the game that had moves in it.
    if (before && !before.game.line.moves.length) earlier = visitOf(before.id)?.earlier;
    else if (before && !isWon(before.game.position) && games.shows(before.profile)) earlier = lineRefOf(before);
    this.#show(session, "push", earlier);
  }

  /** In a passing note, and after that in the menu. @param {GameSession} session @param {LineRef} earlier @param {string} text */
  offerWayBack(session, earlier, text) {
    updateVisit(session.id, { earlier });
    const label = t(earlier.id === session.id ? "action.other_line" : "action.back");
    note(t(text), { label, run: () => this.goBack() });
  }

  /** @param {import("../core/refusal.js").Problem} problem */
  async #showProblem(problem) {
    const { session } = this.#screen;
    // The game may well be on the server.
    const syncProblem = problem.cause === "no_such_game" && sync.problem;
    const problemText = () =>
      syncProblem ? `${t("error.not_on_device")} ${errorMessage(syncProblem)}` : errorMessage(problem);
    if (session && !isAtStart()) {
      showAddress(session, "replace");
      note(problemText());
    } else await this.#showStart("stay", problemText);
  }

  /** @param {Parameters<typeof showStartAddress>[0]} how @param {() => string} [problemText] */
  async #showStart(how, problemText) {
    const [request, underWay] = [this.#requests, await open.gamesUnderWay()];
    if (request !== this.#requests) return;
    showStartAddress(how);
    const isSignedOut = !games.hasPlayer && games.otherProfiles.some(({ lost }) => !lost);
    const noteKey = this.#pendingNote ?? (isSignedOut && !problemText ? "note.signed_out" : null);
    this.#pendingNote = null;
    this.#startScreen = { address: currentAddress(), underWay, problemText: noteKey ? () => t(noteKey) : problemText };
    const isLeaving = Boolean(this.#screen.session);
    if (isLeaving) {
      clearNote();
      this.#screen.open(null);
    }
    showStartScreen(this.#startScreen);
    if (isLeaving) restoreLostFocus();
    showSaveStatus(null);
    if (noteKey === "note.lost") this.#offerLostGames();
  }

  /** Unless the player has asked for something else by then. @template Found @param {Promise<Found>} finding @param {(found: Found) => void} show */
  async #showWhenFound(finding, show) {
    const request = ++this.#requests;
    try {
      const found = await finding;
      if (request === this.#requests) show(found);
    } catch (error) {
      noteError(error);
    }
  }

  /** @param {GameSession} session @param {"push" | "replace"} how @param {LineRef} [earlier] a game under way */
  #show(session, how, earlier) {
    closeDialog();
    if (how === "push" || this.#screen.session) clearNote();
    showStartScreen(null);
    showAddress(session, how);
    this.#startScreen = null;
    this.#screen.open(session);
    if (how === "push") this.#markChosen(session);
    if (session.isStored) this.#followStored(session, "here");
    else session.save();
    showSaveStatus(session);
    const isAnother = earlier && (earlier.id !== session.id || !session.isOn(earlier.steps));
    if (isAnother) this.offerWayBack(session, earlier, "note.kept");
    if (this.#pendingNote === "note.lost") this.#offerLostGames();
    else if (this.#pendingNote) note(t(this.#pendingNote));
    this.#pendingNote = null;
  }

  /** Makes it the game that this device comes back to. A look at a won one does not. @param {GameSession} session */
  #markChosen(session) {
    if (open.unlessWon(session)) updateVisit(session.id, { chosen: games.stamp().order });
  }

  /** @param {import("../history/game-store.js").ChangeEvent} change */
  async #onGamesChange({ ids, source, left }) {
    const { session, activity } = this.#screen;
    const isAnotherPlayers = session && !games.shows(session.profile) && games.hasPlayer;
    if (left || isAnotherPlayers) return this.#leavePlayer(left ?? "other");
    if (session && ids.includes(session.id)) await this.#followStored(session, source);
    showAchievements(this.#screen.session);
    if (!this.#startScreen) return;
    // The game that could not be found may have come.
    const address = readAddress();
    if (address.kind === "game" && ids.includes(address.id) && source !== "here" && !activity)
      return this.followAddress();
    const underWay = await open.gamesUnderWay();
    if (this.#startScreen) showStartScreen(Object.assign(this.#startScreen, { underWay }));
  }

  /** @param {GameSession} session @param {import("../history/game-store.js").Source} source */
  async #followStored(session, source) {
    const copy = await games.get(session.id);
    if (!copy || session !== this.#screen.session) return;
    if ("deleted" in copy) {
      if (source !== "here") this.#pendingNote = "error.game_removed";
      return this.#goToStart();
    }
    const outcome = session.follow(copy, source === "here");
    if (outcome === "caught_up") this.#screen.update();
    if (!outcome || source === "here" || this.#screen.activity) return;
    if (outcome === "caught_up") note(t("note.caught_up"));
    else this.offerWayBack(session, { id: session.id, steps: outcome.steps }, "note.forked");
  }

  /** With nobody else signed in, the game on the table can be played on: it waits for its player. @param {"other" | "deleted"} why */
  #leavePlayer(why) {
    const { session, activity } = this.#screen;
    const isSignedOut = why === "other" && !games.hasPlayer;
    const isLost = why === "other" && games.otherProfiles.some(({ lost }) => lost);
    this.#pendingNote = `note.${why === "deleted" ? "deleted" : isLost ? "lost" : isSignedOut ? "signed_out" : "other_player"}`;
    if (!session && !this.#startScreen) return;
    closeDialog();
    if (activity) this.#screen.closeActivity();
    if (!session || !isSignedOut || isLost) return this.#goToStart();
    this.#pendingNote = null;
    showSaveStatus(session);
  }

  /** They may be someone else's, so the player is asked. */
  #offerLostGames() {
    note(t("note.lost.offer"), { label: t("note.lost.action"), run: this.openAccount });
  }

  #goToStart() {
    this.#requests++;
    clearNote();
    this.#screen.open(null);
    showStartAddress("replace");
    return this.#showStart("stay");
  }
}
