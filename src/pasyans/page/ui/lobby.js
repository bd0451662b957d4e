// Decides which game is on the screen.

import { topUp } from "../deals/spares.js";
import { isWon, KINDS } from "../game/rules.js";
import { call, HOSTED, mayPass, problemOf, soon } from "../sync/api.js";
import { copies } from "../sync/copies.js";
import { earlierThan, setEarlier } from "../sync/earlier.js";
import { Retry } from "../sync/retry.js";
import { Shelf } from "../sync/shelf.js";
import { readAddress, showAddress } from "./address.js";
import { showChooser } from "./chooser.js";
import { closeDialog, openedDialog } from "./dialogs.js";
import { gameAt, gameOfKind, newGame } from "./finding.js";
import { clearNote, note } from "./notes.js";
import { dealFromHand, kindsUnderWay, lastCopyOf, ownLineOf, standInFor } from "./offline.js";
import { showSaving } from "./saving.js";
import { explain, t } from "./texts.js";

/**
 * @typedef {import("../sync/sitting.js").Sitting} Sitting
 * @typedef {import("../sync/api.js").GameReply} GameReply
 * @typedef {import("./address.js").Address} Address
 */

// With no game in hand there is only bad news to show, so the server gets longer.
const LAST_CHANCE_MS = 3000;

export class Lobby {
  shelf = new Shelf((sitting, news) => this.#hear(sitting, news));
  #screen;
  /** Counts the player's requests, so that a slow answer never replaces a later one. */
  #requests = 0;
  /** A fork that the player has yet to hear of. @type {string[] | null} */
  #fork = null;
  /** The address at which the games were last offered. */
  #offeredAt = "";
  /** The game shown from the browser's copy until the server says what the address names. @type {Sitting | undefined} */
  #standIn;
  #askAgain = new Retry();
  #stockAgain = new Retry();
  #keepsStock = false;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Whether the game on the screen displaced another, or forked from one. */
  get hasEarlier() {
    return Boolean(earlierThan(this.#screen.sitting?.id));
  }

  /** After Back or Forward, which first of all put away whatever lies over the game. */
  followHistory() {
    closeDialog();
    this.#screen.leaveAside();
    if (location.pathname !== this.#path) this.followAddress();
  }

  /** Opens what the address names, or says why not. A server that is slow to answer is not waited for. */
  async followAddress() {
    const [request, address] = [++this.#requests, readAddress()];
    this.#standIn = undefined;
    const following = this.#follow(request, address);
    try {
      await soon(following);
    } catch (error) {
      const problem = problemOf(error);
      if (request !== this.#requests || this.#showStandIn(address)) return;
      const blank = setTimeout(() => request === this.#requests && this.#tellWhyNot(problem), LAST_CHANCE_MS);
      await following.finally(() => clearTimeout(blank));
    }
  }

  /** A phone that is picked up is not reloaded, so it looks for what another device has begun meanwhile. */
  async lookForNewerGames() {
    if (this.shelf.delayed) return;
    const [request, known] = [this.#requests, copies()];
    const current = await this.shelf.current().catch(() => []);
    for (const game of current) this.shelf.fetchAhead(game);
    const [latest] = current;
    const isNews =
      latest?.status === "playing" && ![this.#screen.sitting, ...known].some((game) => game?.id === latest.id);
    if (isNews && request === this.#requests)
      note(t("note.newer"), { label: t("action.open_newer"), run: () => this.resume(latest.id) });
  }

  /** From now on, keeps deals in hand for the player's present rules and kind of deal. */
  async stockUp() {
    this.#keepsStock = true;
    if (this.#stockAgain.barred) return;
    try {
      await Promise.all(KINDS.map((game) => topUp({ game, rules: lastCopyOf(game)?.deal.rules })));
      this.#stockAgain.succeeded();
    } catch (error) {
      if (mayPass(problemOf(error))) this.#stockAgain.after(problemOf(error), () => this.stockUp());
    }
  }

  /** @param {string} game */
  switchTo(game) {
    if (this.#screen.sitting?.game.deal.game === game) return this.#screen.leaveAside();
    this.#attempt(() => gameOfKind(this.shelf, game));
  }

  /**
   * Throws if the deal is refused, for the dialog to say why.
   * @param {import("../sync/shelf.js").Wish} wish @param {() => boolean} stillWanted
   */
  async deal(wish, stillWanted) {
    return this.#takeUp(await newGame(this.shelf, wish), stillWanted);
  }

  /**
   * Goes back to the player's unfinished game of that day's deal, or else begins one. Throws as `deal` does.
   * @param {string} game @param {string} day as 2026-12-25 @param {() => boolean} stillWanted
   */
  async dealOfTheDay(game, day, stillWanted) {
    await this.shelf.settle();
    return this.#takeUp(await this.shelf.openMade(await call("POST", `/page/daily/${game}`, { day })), stillWanted);
  }

  restart() {
    if (this.#screen.sitting) this.#replaceGame(this.shelf.restart(this.#screen.sitting));
  }

  /** @param {File} file */
  async openFile(file) {
    try {
      const { sitting, records } = await this.shelf.openFile(file);
      this.#replaceGame(sitting);
      if (records > 1) note(t("note.first_of_many"));
    } catch (error) {
      note(explain(problemOf(error)));
    }
  }

  goBack() {
    const id = earlierThan(this.#screen.sitting?.id);
    if (id) this.#attempt(() => this.shelf.open(id));
  }

  /** @param {string} id one of the past games */
  resume(id) {
    const request = ++this.#requests;
    this.shelf.open(id).then(
      (sitting) => request === this.#requests && this.#replaceGame(sitting),
      (error) => note(explain(problemOf(error))),
    );
  }

  get #path() {
    return this.#screen.sitting ? `/games/${this.#screen.sitting.id}` : this.#offeredAt;
  }

  /** Asks again after a failure, until the player takes matters in hand. @param {number} request @param {Address} address */
  async #follow(request, address, { again = false } = {}) {
    const isWanted = () => request === this.#requests && !this.#standIn?.played;
    /** @type {GameReply[] | undefined} */
    let current;
    const known = this.#screen.sitting ? [] : copies();
    const underWay = () => (current ?? []).filter((game) => game.status !== "won");
    try {
      current = await this.shelf.current().catch(() => undefined);
      if (!isWanted()) return;
      const sitting = await gameAt(this.shelf, address, current);
      if (!isWanted()) return;
      const displaced = underWay().find(({ game, move_count }) => game === sitting?.game.deal.game && move_count);
      if (!sitting) this.#offerBoth(underWay().map(({ game }) => game));
      else if (sitting === this.#standIn) this.shelf.visit(sitting);
      else if (address.place === "deal") this.#show(sitting, "replace", displaced?.id);
      else this.#show(sitting, "replace", this.#standIn?.id ?? ownLineOf(known, sitting.game.deal));
      this.#askAgain.succeeded();
    } catch (error) {
      const problem = problemOf(error);
      if (!isWanted()) return;
      if (!mayPass(problem)) return this.#tellWhyNot(problem, current && underWay().map(({ game }) => game));
      if (!again && !this.#showStandIn(address)) await this.#makeDo(address, problem);
      if (this.#screen.sitting && !this.#standIn) return;
      const isIdle = () => isWanted() && !openedDialog() && !this.#screen.aside;
      const ask = () => (isIdle() ? this.#follow(request, address, { again: true }) : isWanted() && wait());
      const wait = () => this.#askAgain.after(problem, ask);
      wait();
    } finally {
      for (const game of current ?? []) this.shelf.fetchAhead(game);
    }
  }

  /** @param {Address} address @returns {boolean} whether there is one */
  #showStandIn(address) {
    this.#standIn ??= standInFor(this.shelf, address);
    if (this.#standIn && this.#standIn !== this.#screen.sitting) this.#show(this.#standIn, "replace");
    return Boolean(this.#standIn);
  }

  /** With neither the server nor a game in hand. @param {Address} address @param {import("../sync/api.js").Problem} problem */
  async #makeDo(address, problem) {
    if (address.place === "start") return this.#offerBoth(kindsUnderWay(this.shelf));
    if (address.place !== "deal") return this.#tellWhyNot(problem);
    const { game, rules } = address.wish;
    const wish = { ...address.wish, rules: Object.keys(rules).length ? rules : lastCopyOf(game)?.deal.rules };
    await dealFromHand(this.shelf, wish, problem).then(
      (sitting) => this.#show(sitting, "replace"),
      (error) => this.#tellWhyNot(problemOf(error)),
    );
  }

  /** @param {import("../sync/api.js").Problem} problem @param {string[]} [underWay] as the server has them */
  #tellWhyNot(problem, underWay) {
    const { sitting } = this.#screen;
    if (sitting && sitting !== this.#standIn) {
      showAddress(sitting.id, "replace");
      note(explain(problem));
    } else this.#offerBoth(underWay ?? kindsUnderWay(this.shelf), () => explain(problem));
  }

  /** @param {Sitting} sitting @param {() => boolean} stillWanted @returns {boolean} whether it is on the screen */
  #takeUp(sitting, stillWanted) {
    const wanted = stillWanted();
    if (wanted) this.#replaceGame(sitting);
    else if (this.#screen.sitting) this.shelf.visit(this.#screen.sitting);
    return wanted;
  }

  /** @param {string[]} underWay @param {() => string} [trouble] */
  #offerBoth(underWay, trouble) {
    this.#offeredAt = location.pathname;
    this.#standIn = undefined;
    this.#screen.open(null);
    showChooser({ underWay, trouble });
  }

  /** @param {() => Promise<Sitting>} find */
  async #attempt(find) {
    const request = ++this.#requests;
    try {
      const sitting = await find();
      if (request === this.#requests) this.#show(sitting, "push");
    } catch (error) {
      note(explain(problemOf(error)));
    }
  }

  /** @param {Sitting} sitting */
  #replaceGame(sitting) {
    const before = this.#screen.sitting;
    const wasUnderWay = before?.game.line.moves.length && !isWon(before.game.position);
    this.#requests++;
    // After a slip and another, the way back still leads to the game that had moves in it.
    const untouched = before && !before.game.line.moves.length;
    this.#show(sitting, "push", wasUnderWay ? before?.id : untouched ? earlierThan(before.id) : undefined);
  }

  /** @param {Sitting} sitting @param {"push" | "replace"} how @param {string} [displaced] a game under way */
  #show(sitting, how, displaced) {
    closeDialog();
    if (how === "push" || (this.#screen.sitting ?? sitting) !== sitting) clearNote();
    showChooser(null);
    showAddress(sitting.id, how);
    this.#screen.open(sitting);
    if (sitting !== this.#standIn) this.#standIn = undefined;
    if (!this.#standIn || sitting.played) this.shelf.visit(sitting);
    if (this.#keepsStock) this.stockUp();
    this.#showSaving(false);
    if (displaced && displaced !== sitting.id) this.#offerWayBack(sitting, displaced, "note.kept", "action.back");
    this.#tellOfFork();
  }

  /** In a passing note, and after that in the menu. @param {Sitting} sitting @param {string} id @param {string} text @param {string} label */
  #offerWayBack(sitting, id, text, label) {
    setEarlier(sitting.id, id);
    note(t(text), { label: t(label), run: () => this.goBack() });
  }

  /** A fork can be found while the page loads, before any game is on the screen. */
  #tellOfFork() {
    const { sitting } = this.#screen;
    if (!sitting || !this.#fork) return;
    const [ours, theirs] = this.#fork;
    this.#fork = null;
    if (![ours, theirs].includes(sitting.id))
      return note(t("note.forked_earlier"), { label: t("action.open_newer"), run: () => this.resume(ours) });
    showAddress(sitting.id, "replace");
    this.#offerWayBack(sitting, sitting.id === ours ? theirs : ours, "note.forked", "action.other_line");
  }

  /** @param {Sitting} sitting @param {import("../sync/sitting.js").News} news */
  #hear(sitting, news) {
    const shown = this.#screen.sitting;
    this.#showSaving(true);
    if (news.kind === "renamed" && sitting === shown) showAddress(sitting.id, "replace");
    if (news.kind === "gone" && sitting === shown && sitting.unconfirmed) {
      // The other copies may be of deleted games too, so the server is asked what is left.
      this.#offerBoth([], () => explain(news.problem));
      this.followAddress();
    }
    if (news.kind === "saved_anew") note(t(HOSTED ? "note.saved_anew.hosted" : "note.saved_anew"));
    if (news.kind === "forked") {
      this.#fork = [sitting.id, news.other];
      this.#tellOfFork();
    }
    if (news.kind === "left") {
      this.#offerWayBack(sitting, this.shelf.branch(sitting, news.line).id, "note.line_kept", "action.other_line");
    } else if (sitting === shown) {
      this.#screen.update();
      if (news.kind === "caught_up") note(t("note.caught_up"));
      if (news.kind === "refused") note(explain(news.problem));
    }
  }

  /** A game that the server refuses is the player's concern only while it is on the table. @param {boolean} saved */
  #showSaving(saved) {
    const shown = this.#screen.sitting;
    showSaving(shown?.held ? shown : this.shelf.delayed, saved);
  }
}
