// Analyses the past games that a dialog shows, one at a time, and only while it is open and in view.

import { gameNamed } from "../../core/registry.js";
import { askAnalysis, engineVersion, keptAnalysis, movesOf } from "../../engine/analyses.js";
import { FEWEST_DECISIONS } from "../../history/accuracy.js";
import { games } from "../../sync/current-player.js";

/** @import { PlayedLine } from "../../history/results.js" */

/** If it is known, and worth showing. @param {PlayedLine} played */
export function accuracyOf({ document, line }) {
  const kept = keptAnalysis(document.id, line);
  return kept && kept.decisions >= FEWEST_DECISIONS ? kept.accuracy : undefined;
}

/** @param {PlayedLine} played */
const keyOf = ({ document, line }) => `${document.id} ${line.order}`;

export class BackgroundAnalysis {
  /** A line is tried once, so one that the engine fails on holds up no other. @type {Set<string>} */
  #tried = new Set();
  /** @type {{key: string, cancel?: () => void} | null} */
  #current = null;
  #isReady = false;
  #dialog;
  #onChange;

  /** @param {HTMLDialogElement} dialog @param {() => void} onChange it must call `follow` again */
  constructor(dialog, onChange) {
    this.#dialog = dialog;
    this.#onChange = onChange;
    engineVersion().then((version) => {
      this.#isReady = Boolean(version);
      onChange();
    });
    document.addEventListener("visibilitychange", onChange);
    dialog.addEventListener("close", () => {
      document.removeEventListener("visibilitychange", onChange);
      this.follow([]);
    });
  }

  get isWorking() {
    return this.#current !== null;
  }

  /** @param {PlayedLine[]} lines the most wanted first */
  follow(lines) {
    const lacks = (/** @type {PlayedLine} */ played) =>
      gameNamed(played.document.game).hasEngine &&
      !this.#tried.has(keyOf(played)) &&
      !keptAnalysis(played.document.id, played.line);
    const next = this.#isReady && this.#dialog.open && !document.hidden ? lines.find(lacks) : undefined;
    if (next && keyOf(next) === this.#current?.key) return;
    this.#current?.cancel?.();
    this.#current = null;
    if (next) this.#analyse(next);
  }

  /** @param {PlayedLine} played */
  async #analyse(played) {
    const current = { key: keyOf(played), cancel: () => {} };
    this.#current = current;
    const stored = await games.get(played.document.id);
    if (current !== this.#current) return;
    /** @param {import("../../engine/client.js").Failure} [failure] */
    const end = (failure) => {
      this.#tried.add(current.key);
      // Any other failure would come again with each game.
      if (failure && failure !== "stopped") this.#isReady = false;
      this.#onChange();
    };
    const moves = stored && "lines" in stored && movesOf(stored, played.line);
    if (!moves) return end();
    current.cancel = askAnalysis(stored, moves, ({ answer, failure }) => (answer || failure) && end(failure), true);
  }
}
