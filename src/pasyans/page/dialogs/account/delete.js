// Deletes everything, once the player has been offered a copy and has said so twice.

import { clearStorage } from "../../browser/local-storage.js";
import { MODE } from "../../sync/api.js";
import { games, sync } from "../../sync/current-player.js";
import { t } from "../../texts/texts.js";
import { problemLine, switchField } from "../../widgets/fields.js";
import { exportButton } from "./export.js";
import { cancelButton, openAccountDialog, paragraph, requestButton, row, statusLine } from "./parts.js";
import { postWithRetry } from "./requests.js";

/** @param {() => unknown} back */
export function askToDelete(back) {
  const [status, problem] = [statusLine(), problemLine()];
  const confirm = requestButton("button danger", t("account.delete"), problem, async () => {
    // Games that reached the server after the deletion would make a new player.
    await sync.run();
    if (MODE !== "site") await postWithRetry("delete");
    await games.update("server", (profiles) => profiles.erase(profiles.current));
    clearStorage();
  });
  confirm.disabled = true;
  const sure = switchField({ name: "sure", label: t("account.delete.sure"), on: false }, (on) => {
    confirm.disabled = !on;
  });
  openAccountDialog(
    "delete",
    t("account.delete.title"),
    paragraph(t(MODE === "serve" ? "account.delete.about.hosted" : "account.delete.about")),
    row(exportButton(t("account.delete.export_first"), status, problem)),
    status,
    sure,
    problem,
    row(cancelButton(back), confirm),
  );
}
