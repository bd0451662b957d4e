// What the browser holds of the player, for whoever is about to leave that player behind.

import { forgetAll, keysFrom } from "./storage.js";

/** Whether this browser holds moves or settings that the server has yet to hear of. */
export const hasUnsent = () => ["outbox.1.", "settings.1"].some((start) => keysFrom(start).length);

/** Clears it all. Other tabs start afresh; this one stores nothing more, and should now leave its page. */
export function forgetEverything() {
  forgetAll();
}
