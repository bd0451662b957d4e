// The dialog of devices and data. Each thing that it offers has a dialog of its own, which leads back here.

import { button, element } from "../../browser/dom.js";
import { pickFile } from "../../browser/files.js";
import { problemOf } from "../../core/refusal.js";
import { callApi, MODE } from "../../sync/api.js";
import { games, sync } from "../../sync/current-player.js";
import { errorMessage, locale, t } from "../../texts/texts.js";
import { problemLine } from "../../widgets/fields.js";
import { askToDelete } from "./delete.js";
import { askForLink, askToSignOut, showJoinLink } from "./devices.js";
import { exportButton } from "./export.js";
import { importFile } from "./import.js";
import { countText, openAccountDialog, paragraph, requestButton, row, statusLine } from "./parts.js";
import { describeStorage } from "./persist-storage.js";
import { askToReplaceRecoveryLink, showRecoveryLink } from "./recovery.js";

/** @import { Router } from "./parts.js" */

/** @typedef {{hosted: boolean, games: number, devices: number, recovery_links: string[]}} Overview */

/** @param {Router} router */
export async function openAccount(router) {
  const back = router.openAccount;
  if (MODE === "site") {
    const keeping = section(t("keeping.title"), ...(await describeStorage(router)));
    return openAccountDialog("account", t("action.account"), keeping, dataSection(router));
  }
  const problem = problemLine();
  openAccountDialog("account", t("action.account"), problem);
  try {
    if (!sync.problem) await sync.run();
    const overview = /** @type {Overview} */ (await callApi("GET", "/page/account"));
    const access = overview.hosted ? [devicesSection(overview, back), recoverySection(overview, back)] : [];
    const toPhone = overview.hosted ? [] : [element("small", "", t("account.serve_for_phone"))];
    problem.replaceWith(...(await lostGamesSection(back)), ...access, dataSection(router), ...toPhone);
  } catch (error) {
    problem.textContent = errorMessage(problemOf(error));
    problem.after(row(button("button primary", back, t("account.retry"))));
  }
}

/** @param {Router} router @param {File} file an export that was opened as if it were a game */
export function offerImport(router, file) {
  const start = () => importFile(file, router);
  const offer = row(button("button primary", start, t("account.import.start")));
  openAccountDialog("import", t("account.import.title"), paragraph(t("account.import.not_a_game")), offer);
}

/** @param {string} title @param {import("../../browser/dom.js").Child[]} content */
const section = (title, ...content) => element("section", "", element("h3", "", title), ...content);

/** The games in this browser whose player the server does not know. @param {() => unknown} back */
async function lostGamesSection(back) {
  const count = await games.read(async ({ others, tables }) => {
    const rows = await Promise.all(others.filter(({ lost }) => lost).map(({ id }) => tables.all("summaries", [id])));
    return rows.flat().filter(({ text }) => text).length;
  });
  if (!count) return [];
  const problem = problemLine();
  const add = requestButton("button primary", t("account.lost.add"), problem, () => games.adoptLost().then(back));
  return [section(t("account.lost"), paragraph(countText("account.lost.about", count)), row(add), problem)];
}

/** @param {Overview} overview @param {() => unknown} back */
function devicesSection({ devices }, back) {
  const problem = problemLine();
  const buttons = row(
    requestButton("button primary", t("account.join"), problem, () => showJoinLink(back)),
    button("button", () => askForLink(back), t("account.enter")),
    devices > 1 && button("button", () => askToSignOut(back), t("account.sign_out")),
  );
  const state = devices > 1 ? countText("account.devices.count", devices) : t("account.devices.alone");
  return section(t("account.devices"), paragraph(state), buttons, problem);
}

/** @param {Overview} overview @param {() => unknown} back */
function recoverySection({ recovery_links: made }, back) {
  const problem = problemLine();
  const dates = made.map((time) => new Date(time).toLocaleString(locale(), { dateStyle: "long", timeStyle: "short" }));
  const state = made.length
    ? t(made.length > 1 ? "account.recovery.several" : "account.recovery.made", { dates: dates.join("; ") })
    : t("account.recovery.none");
  const make = made.length
    ? button("button", () => askToReplaceRecoveryLink(back), t("account.recovery.renew"))
    : requestButton("button", t("account.recovery.make"), problem, () => showRecoveryLink(back));
  return section(t("account.recovery"), paragraph(state), row(make), problem);
}

/** @param {Router} router */
function dataSection(router) {
  const [status, problem] = [statusLine(), problemLine()];
  const buttons = row(
    exportButton(t("account.export"), status, problem),
    button("button", () => pickFile((file) => importFile(file, router)), t("account.import")),
    button("button danger", () => askToDelete(router.openAccount), t("account.delete")),
  );
  return section(t("account.data"), paragraph(t("account.data.about")), buttons, status, problem);
}
