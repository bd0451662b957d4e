// Makes a recovery link, and shows it the one time that it can be shown.

import { button } from "../../browser/dom.js";
import { download } from "../../browser/files.js";
import { t } from "../../texts/texts.js";
import { problemLine } from "../../widgets/fields.js";
import { cancelButton, linkField, openAccountDialog, paragraph, requestButton, row, statusLine } from "./parts.js";
import { post } from "./requests.js";

/** @param {() => unknown} back */
export async function showRecoveryLink(back) {
  const { secret } = /** @type {{secret: string}} */ (await post("recovery"));
  const link = `${location.origin}/recover#${secret}`;
  const save = () => {
    // The byte order mark tells an old Notepad that the Russian is UTF-8.
    const text = `\ufeff${t("account.recovery.file")}\n\n${link}\n`;
    download(new Blob([text], { type: "text/plain" }), "pasyans-recovery.txt");
  };
  const status = statusLine();
  openAccountDialog(
    "recovery",
    t("account.recovery"),
    paragraph(t("account.recovery.keep")),
    linkField(link, t("account.recovery"), status),
    status,
    row(button("button primary", save, t("action.save")), button("button", back, t("account.done"))),
  );
}

/** @param {() => unknown} back */
export function askToReplaceRecoveryLink(back) {
  const problem = problemLine();
  const confirm = requestButton("button primary", t("account.recovery.renew"), problem, () => showRecoveryLink(back));
  const buttons = row(cancelButton(back), confirm);
  openAccountDialog("renew", t("account.recovery"), paragraph(t("account.recovery.ends_old")), problem, buttons);
}
