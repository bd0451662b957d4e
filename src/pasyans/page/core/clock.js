// Time at the table since a game's last step.

// Someone who has not moved for this long has left the table.
const LONGEST_LAP_MS = 10 * 60 * 1000;

export class Clock {
  #counted;
  /** @type {number | null} */
  #since = null;

  /** @param {number} counted in milliseconds */
  constructor(counted) {
    this.#counted = counted;
  }

  get lap() {
    const running = this.#since === null ? 0 : performance.now() - this.#since;
    return Math.min(Math.round(this.#counted + running), LONGEST_LAP_MS);
  }

  /** @param {boolean} running */
  run(running) {
    if (running === (this.#since !== null)) return;
    this.#counted = this.lap;
    this.#since = running ? performance.now() : null;
  }

  /** Ends the lap, and returns its length. */
  take() {
    const { lap } = this;
    this.#counted = 0;
    if (this.#since !== null) this.#since = performance.now();
    return lap;
  }
}
