// Says once that a hosted player's games depend on one cookie, as few would find that out in time from the menu.

import { readStored, writeStored } from "../browser/local-storage.js";
import { callApi } from "../sync/api.js";
import { t } from "../texts/texts.js";
import { openedDialog } from "../widgets/dialog.js";
import { note, shownNote } from "../widgets/notes.js";

const REMINDED = "reminded.1";
const GAMES_WORTH_KEEPING = 3;

/** @param {() => void} openAccount */
export async function remindOfRecovery(openAccount) {
  if (readStored(REMINDED)) return;
  const asked = callApi("GET", "/page/account").catch(() => null);
  const overview = /** @type {import("../dialogs/account/account.js").Overview | null} */ (await asked);
  if (!overview || overview.games < GAMES_WORTH_KEEPING || shownNote() || openedDialog()) return;
  // A review or a puzzle has no room to spare.
  if (document.querySelector("#review > *, #activity > *")) return;
  writeStored(REMINDED, true);
  if (overview.devices === 1 && !overview.recovery_links.length)
    note(t("account.reminder"), { label: t("account.recovery.make"), run: openAccount });
}
