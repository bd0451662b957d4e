// Deletes everything, once the player has been offered a copy and has said so twice.

import { forgetEverything } from "../sync/forget.js";
import { button } from "../ui/dom.js";
import { switchField } from "../ui/fields.js";
import { t } from "../ui/texts.js";
import { exportButton } from "./exporting.js";
import { openSheet, paragraph, problemLine, row, statusLine, task } from "./parts.js";
import { insist } from "./requests.js";

/** @param {import("./account.js").Overview} overview @param {import("./account.js").Visit} visit */
export function askToDelete({ hosted }, { lobby, back }) {
  const [status, problem] = [statusLine(), problemLine()];
  const confirm = task("button danger", t("account.delete"), problem, async () => {
    // Or a step on its way would find its game gone, and send it again whole.
    await lobby.shelf.settle();
    await insist("delete");
    forgetEverything();
    location.replace("/");
  });
  confirm.disabled = true;
  const sure = switchField({ name: "sure", label: t("account.delete.sure"), on: false }, (on) => {
    confirm.disabled = !on;
  });
  openSheet(
    "delete",
    t("account.delete.title"),
    paragraph(t(hosted ? "account.delete.about.hosted" : "account.delete.about")),
    row(exportButton(t("account.delete.export_first"), lobby, status, problem)),
    status,
    sure,
    problem,
    row(button("button", back, t("account.cancel")), confirm),
  );
}
