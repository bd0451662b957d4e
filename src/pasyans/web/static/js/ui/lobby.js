// Decides which game is on the screen.

import { status } from "../game/rules.js";
import { problemOf, Refusal } from "../sync/api.js";
import { Shelf } from "../sync/shelf.js";
import { readAddress, showAddress } from "./address.js";
import { showChooser } from "./chooser.js";
import { closeDialogs } from "./dom.js";
import { clearNote, note } from "./notes.js";
import { showSaving } from "./saving.js";
import { explain, t } from "./texts.js";

/** @typedef {import("../sync/sitting.js").Sitting} Sitting */

export class Lobby {
  shelf = new Shelf((sitting, news) => this.#hear(sitting, news));
  #screen;
  /** Counts the player's requests, so that a slow answer never replaces a later one. */
  #requests = 0;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Opens what the address names, or offers both games and says why not. */
  async followAddress() {
    const request = ++this.#requests;
    /** @type {(() => string) | undefined} */
    let trouble;
    const sitting = await this.#addressed().catch((error) => {
      const problem = problemOf(error);
      trouble = () => explain(problem);
    });
    if (sitting && request === this.#requests) this.#show(sitting, "replace");
    const underWay = await this.#underWay().catch(() => []);
    if (!sitting && request === this.#requests) {
      this.#screen.open(null);
      showChooser({ underWay: underWay.map(({ game }) => game), trouble });
    }
    // In hand, so that the other game can be reached while the server is away.
    await Promise.allSettled(
      underWay.filter(({ game }) => !this.shelf.lastOf(game)).map(({ id }) => this.shelf.open(id)),
    );
  }

  /** @param {string} kind */
  switchTo(kind) {
    if (this.#screen.sitting?.game.deal.game === kind) return;
    this.#attempt(async () => {
      const known = this.shelf.lastOf(kind);
      if (!known) return this.#latestOrNew({ game: kind, rules: {} });
      if (status(known.game.position) !== "won") return this.shelf.open(known.id);
      return this.shelf.deal({ game: kind, rules: known.game.deal.rules });
    });
  }

  /** Throws if the deal is refused, for the dialog to say why. @param {import("../sync/shelf.js").Wish} wish */
  async deal(wish) {
    this.#replaceGame(await this.shelf.deal(wish), "note.dealt");
  }

  restart() {
    const { sitting } = this.#screen;
    if (sitting) this.#replaceGame(this.shelf.restart(sitting), "note.restarted");
  }

  /** @param {File} file */
  async openFile(file) {
    let several = false;
    await this.#attempt(async () => {
      const { sitting, records } = await this.shelf.openFile(file);
      several = records > 1;
      return sitting;
    });
    if (several) note(t("note.first_of_many"));
  }

  /** @returns {Promise<Sitting | undefined>} */
  async #addressed() {
    const address = readAddress();
    if (address.place === "nowhere") throw new Refusal({ reason: "not_found", cause: "no_such_page" });
    if (address.place === "game") return this.shelf.open(address.id);
    if (address.place === "deal") {
      return address.wish.number ? this.shelf.resume(address.wish) : this.#latestOrNew(address.wish);
    }
    const [last] = await this.shelf.current();
    return last && last.status !== "won" ? this.shelf.open(last.id) : undefined;
  }

  async #underWay() {
    return (await this.shelf.current()).filter((game) => game.status !== "won");
  }

  /** With no options asked for, a new deal keeps the last one's. @param {{game: string, rules: Record<string, unknown>}} wish */
  async #latestOrNew({ game, rules }) {
    const last = (await this.shelf.current()).find((reply) => reply.game === game);
    const asked = Object.entries(rules);
    if (last && last.status !== "won" && asked.every(([name, value]) => last.rules[name] === value)) {
      return this.shelf.open(last.id);
    }
    return this.shelf.deal({ game, rules: asked.length ? rules : last?.rules });
  }

  /** @param {() => Promise<Sitting>} find */
  async #attempt(find) {
    const request = ++this.#requests;
    try {
      const sitting = await find();
      if (request === this.#requests) this.#show(sitting, "push");
    } catch (error) {
      closeDialogs();
      note(explain(problemOf(error)));
    }
  }

  /** @param {Sitting} sitting @param {string} text said if a game under way is left, with the way back to it */
  #replaceGame(sitting, text) {
    const before = this.#screen.sitting;
    this.#requests++;
    this.#show(sitting, "push");
    if (before?.game.can("undo") && status(before.game.position) !== "won") {
      note(t(text), { label: t("action.back"), run: () => this.#attempt(() => this.shelf.open(before.id)) });
    }
  }

  /** @param {Sitting} sitting @param {"push" | "replace"} how */
  #show(sitting, how) {
    closeDialogs();
    if (how === "push") clearNote();
    showChooser(null);
    showAddress(sitting.id, how);
    this.#screen.open(sitting);
    this.shelf.visit(sitting);
  }

  /** @param {Sitting} sitting @param {import("../sync/sitting.js").News} news */
  #hear(sitting, news) {
    showSaving(this.shelf.delayed);
    if (sitting !== this.#screen.sitting) return;
    this.#screen.update();
    if (news.kind === "caught_up") note(t("note.caught_up"));
    if (news.kind === "refused") note(explain(news.problem));
    if (news.kind === "forked") {
      showAddress(sitting.id, "replace");
      const run = () => this.#attempt(() => this.shelf.open(news.other));
      note(t("note.forked"), { label: t("action.other_line"), run });
    }
  }
}
