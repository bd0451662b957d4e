// Decides which game is on the screen.

import { dealFromCatalogue, pickFor } from "../deals/picks.js";
import { isWon } from "../game/rules.js";
import { call, problemOf, Refusal } from "../sync/api.js";
import { earlierThan, setEarlier } from "../sync/earlier.js";
import { Shelf } from "../sync/shelf.js";
import { readAddress, showAddress } from "./address.js";
import { showChooser } from "./chooser.js";
import { closeDialog } from "./dialogs.js";
import { clearNote, note } from "./notes.js";
import { showSaving } from "./saving.js";
import { explain, t } from "./texts.js";

/**
 * @typedef {import("../sync/sitting.js").Sitting} Sitting
 * @typedef {import("../sync/api.js").GameReply} GameReply
 */

export class Lobby {
  shelf = new Shelf((sitting, news) => this.#hear(sitting, news));
  #screen;
  /** Counts the player's requests, so that a slow answer never replaces a later one. */
  #requests = 0;
  /** A fork that the player has yet to hear of. @type {string[] | null} */
  #fork = null;
  /** The address at which the games were last offered. */
  #offeredAt = "";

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

  /** Opens what the address names, or says why not. */
  async followAddress() {
    const request = ++this.#requests;
    const current = this.shelf.delayed ? null : await this.shelf.current().catch(() => null);
    const underWay = (current ?? []).filter((game) => game.status !== "won");
    const address = readAddress();
    try {
      const sitting = await this.#addressed(address, current);
      if (request !== this.#requests) return;
      const displaced = underWay.find(({ game, move_count }) => game === sitting?.game.deal.game && move_count);
      if (sitting) this.#show(sitting, "replace", address.place === "deal" ? displaced?.id : undefined);
      else this.#offerBoth(underWay);
    } catch (error) {
      const problem = problemOf(error);
      if (request !== this.#requests) return;
      if (this.#screen.sitting) {
        showAddress(this.#screen.sitting.id, "replace");
        note(explain(problem));
      } else this.#offerBoth(underWay, () => explain(problem));
    }
    // In hand, so that the other game can be reached while the server is away.
    for (const { game, id } of underWay) if (!this.shelf.lastOf(game)) this.shelf.open(id).catch(() => {});
  }

  /** @param {string} game */
  switchTo(game) {
    if (this.#screen.sitting?.game.deal.game === game) return this.#screen.leaveAside();
    this.#attempt(async () => {
      const known = this.shelf.lastOf(game);
      if (known && this.shelf.delayed) return known;
      try {
        return await this.#latestOrNew({ game, rules: {} }, await this.shelf.current());
      } catch (error) {
        if (known) return known;
        throw error;
      }
    });
  }

  /**
   * Throws if the deal is refused, for the dialog to say why.
   * @param {import("../sync/shelf.js").Wish} wish @param {() => boolean} stillWanted
   */
  async deal(wish, stillWanted) {
    return this.#takeUp(await this.#newDeal(wish), stillWanted);
  }

  /**
   * Goes back to the player's unfinished game of that day's deal, or else begins one. Throws as `deal` does.
   * @param {string} game @param {string} day as 2026-12-25 @param {() => boolean} stillWanted
   */
  async dealOfTheDay(game, day, stillWanted) {
    await this.shelf.settle();
    const { id } = await call("POST", `/page/daily/${game}`, { day });
    return this.#takeUp(await this.shelf.open(id), stillWanted);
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

  /** @param {import("./address.js").Address} address @param {GameReply[] | null} current null if unknown */
  async #addressed(address, current) {
    if (address.place === "nowhere") throw new Refusal({ reason: "not_found", cause: "no_such_page" });
    if (address.place === "game") return this.shelf.open(address.id);
    if (address.place === "deal") {
      if (address.wish.number) return this.shelf.resume(address.wish);
      return this.#latestOrNew(address.wish, current ?? (await this.shelf.current()));
    }
    const [last] = current ?? [];
    return last && last.status !== "won" ? this.shelf.open(last.id) : this.shelf.delayed;
  }

  /**
   * With no options asked for, a new deal keeps the last one's.
   * @param {{game: string, rules: Record<string, unknown>}} wish @param {GameReply[]} current
   */
  async #latestOrNew({ game, rules }, current) {
    const last = current.find((reply) => reply.game === game);
    const asked = Object.entries(rules);
    if (last && last.status !== "won" && asked.every(([name, value]) => last.rules[name] === value)) {
      return this.shelf.open(last.id);
    }
    return this.#newDeal({ game, rules: asked.length ? rules : last?.rules });
  }

  /** Of the kind that the player last picked for this game. @param {import("../sync/shelf.js").Wish} wish */
  async #newDeal(wish) {
    const pick = pickFor(wish);
    return pick === "any" ? this.shelf.deal(wish) : this.shelf.open((await dealFromCatalogue(wish, pick)).id);
  }

  /** @param {Sitting} sitting @param {() => boolean} stillWanted @returns {boolean} whether it is on the screen */
  #takeUp(sitting, stillWanted) {
    const wanted = stillWanted();
    if (wanted) this.#replaceGame(sitting);
    else if (this.#screen.sitting) this.shelf.visit(this.#screen.sitting);
    return wanted;
  }

  /** @param {GameReply[]} underWay @param {() => string} [trouble] */
  #offerBoth(underWay, trouble) {
    this.#offeredAt = location.pathname;
    this.#screen.open(null);
    showChooser({ underWay: underWay.map(({ game }) => game), trouble });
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
    this.shelf.visit(sitting);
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
    const other = this.#fork?.find((id) => id !== sitting?.id);
    if (!sitting || !other) return;
    this.#fork = null;
    showAddress(sitting.id, "replace");
    this.#offerWayBack(sitting, other, "note.forked", "action.other_line");
  }

  /** @param {Sitting} sitting @param {import("../sync/sitting.js").News} news */
  #hear(sitting, news) {
    const shown = this.#screen.sitting;
    showSaving(this.shelf.delayed);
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
    } else if (shown && news.kind === "saved") {
      // Late steps of another game have just made that the latest one.
      this.shelf.visit(shown);
    }
  }
}
