// How far down the columns may reach. They make way for messages at once, but take the room back only along with a move:
// a note that goes by itself must not shift cards under a finger.

// In rem, under a column.
const NUMBER_HEIGHT = 1.4;
// The messages that a move clears are measured a frame later.
const WITH_THE_MOVE_MS = 150;

export class BottomLimit {
  /** The height of the messages. */
  messages = 0;
  /** Whether the columns have their numbers under them. */
  numbered = false;
  #kept = 0;
  #movedAt = 0;

  /** @param {number} height */
  fitMessages(height) {
    this.messages = height;
    this.#kept = performance.now() - this.#movedAt < WITH_THE_MOVE_MS ? height : Math.max(height, this.#kept);
  }

  /** Takes back any room that the messages have freed, as the cards are moving anyway. */
  moved() {
    this.#kept = this.messages;
    this.#movedAt = performance.now();
  }

  /** @param {import("../core/layout.js").Frame} frame @param {number} rem */
  level({ board, shape }, rem) {
    const numbers = this.numbered && shape !== "wide" ? NUMBER_HEIGHT * rem : 0;
    return board.y + board.height - this.#kept - numbers - 2;
  }
}
