// The dialog of devices and data. Each thing that it offers has a sheet of its own, which leads back here.

import { button, element } from "../../browser/dom.js";
import { pickFile } from "../../browser/files.js";
import { problemOf } from "../../core/refusal.js";
import { callApi, MODE } from "../../sync/api.js";
import { games, sync } from "../../sync/current-player.js";
import { errorMessage, locale, t } from "../../texts/texts.js";
import { askToDelete } from "./delete.js";
import { askForLink, askToSignOut, showJoinLink } from "./devices.js";
import { exportButton } from "./export.js";
import { importFile } from "./import.js";
import { counted, openSheet, paragraph, problemLine, requestButton, row, statusLine } from "./parts.js";
import { whereKept } from "./persist-storage.js";
import { askToReplaceRecoveryLink, showRecoveryLink } from "./recovery.js";

/**
 * @typedef {{hosted: boolean, games: number, devices: number, recovery_links: string[]}} Overview
 * @typedef {{openFile(file: File): void}} Router
 * @typedef {{router: Router, back: () => void}} Visit
 */

/** @param {Router} router */
export async function openAccount(router) {
  const visit = { router, back: () => openAccount(router) };
  if (MODE === "site")
    return openSheet(
      "account",
      t("action.account"),
      section(t("keeping.title"), ...(await whereKept(visit))),
      data(visit),
    );
  const problem = problemLine();
  const dialog = openSheet("account", t("action.account"), problem);
  try {
    if (!sync.problem) await sync.run();
    const overview = /** @type {Overview} */ (await callApi("GET", "/page/account"));
    const access = overview.hosted ? [devices(overview, visit), recovery(overview, visit)] : [];
    const toPhone = overview.hosted ? [] : [element("small", "", t("account.serve_for_phone"))];
    problem.replaceWith(...(await lostGames(visit)), ...access, data(visit), ...toPhone);
  } catch (error) {
    problem.textContent = errorMessage(problemOf(error));
    problem.after(row(button("button primary", visit.back, t("account.retry"))));
  }
  return dialog;
}

/** @param {Router} router @param {File} file an export that was opened as if it were a game */
export function offerImport(router, file) {
  const start = () => importFile(file, { router, back: () => openAccount(router) });
  const offer = row(button("button primary", start, t("account.import.start")));
  openSheet("import", t("account.import.title"), paragraph(t("account.import.not_a_game")), offer);
}

/** @param {string} title @param {Node[]} content */
const section = (title, ...content) => element("section", "", element("h3", "", title), ...content);

/** The games in this browser whose player the server does not know. @param {Visit} visit */
async function lostGames(visit) {
  const count = await games.read(async ({ others, tables }) => {
    const rows = await Promise.all(others.filter(({ lost }) => lost).map(({ id }) => tables.all("summaries", [id])));
    return rows.flat().filter(({ text }) => text).length;
  });
  if (!count) return [];
  const problem = problemLine();
  const add = requestButton("button primary", t("account.lost.add"), problem, () => games.adoptLost().then(visit.back));
  return [section(t("account.lost"), paragraph(counted("account.lost.about", count)), row(add), problem)];
}

/** @param {Overview} overview @param {Visit} visit */
function devices({ devices }, visit) {
  const problem = problemLine();
  const buttons = [
    requestButton("button primary", t("account.join"), problem, () => showJoinLink(visit)),
    button("button", () => askForLink(visit), t("account.enter")),
  ];
  if (devices > 1) buttons.push(button("button", () => askToSignOut(visit), t("account.sign_out")));
  const state = devices > 1 ? counted("account.devices.count", devices) : t("account.devices.alone");
  return section(t("account.devices"), paragraph(state), row(...buttons), problem);
}

/** @param {Overview} overview @param {Visit} visit */
function recovery({ recovery_links: made }, visit) {
  const problem = problemLine();
  const dates = made.map((time) => new Date(time).toLocaleString(locale(), { dateStyle: "long", timeStyle: "short" }));
  const state = made.length
    ? t(made.length > 1 ? "account.recovery.several" : "account.recovery.made", { dates: dates.join("; ") })
    : t("account.recovery.none");
  const make = made.length
    ? button("button", () => askToReplaceRecoveryLink(visit), t("account.recovery.renew"))
    : requestButton("button", t("account.recovery.make"), problem, () => showRecoveryLink(visit));
  return section(t("account.recovery"), paragraph(state), row(make), problem);
}

/** @param {Visit} visit */
function data(visit) {
  const [status, problem] = [statusLine(), problemLine()];
  const buttons = row(
    exportButton(t("account.export"), status, problem),
    button("button", () => pickFile((file) => importFile(file, visit)), t("account.import")),
    button("button danger", () => askToDelete(visit), t("account.delete")),
  );
  return section(t("account.data"), paragraph(t("account.data.about")), buttons, status, problem);
}
