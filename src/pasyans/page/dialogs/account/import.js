// The dialog of an import: its progress, and then what came of it.

import { aria, button, element } from "../../browser/dom.js";
import { importOrRefuse } from "../../core/refusal.js";
import { kindOf } from "../../formats/reading.js";
import { MODE } from "../../sync/api.js";
import { games, sync } from "../../sync/current-player.js";
import { changeSetting, isSetting, unsentSettings } from "../../sync/settings.js";
import { errorMessage, formatCount, t } from "../../texts/texts.js";
import { closeDialog } from "../../widgets/dialog.js";
import { note } from "../../widgets/notes.js";
import { storageWarning } from "../../widgets/save-status.js";
import { cancelButton, countText, openAccountDialog, paragraph, row } from "./parts.js";
import { postWithRetry } from "./requests.js";
import { upload } from "./upload.js";

/** @import { Router } from "./parts.js" */

const OUTCOMES = ["added", "updated", "forked", "removed", "skipped"];
const REFUSALS_SHOWN = 100;

/** @param {import("../../browser/dom.js").Child[]} content */
const show = (...content) => openAccountDialog("import", t("account.import.title"), ...content);

/** @param {string[]} lines @returns {Promise<import("../../formats/import.js").Report>} */
const importOnServer = (lines) => postWithRetry("import", new Blob([lines.join("\n")]));

/** @param {string[]} lines */
async function importInPage(lines) {
  const { importPiece } = await importOrRefuse(import("../../formats/import.js"));
  return importPiece(games, { isKnown: isSetting, chosen: unsentSettings, change: changeSetting }, lines);
}

/** @param {File} file @param {Router} router */
export async function importFile(file, router) {
  const kind = await kindOf(file).catch(() => null);
  if (kind !== "export") return refuseFile(file, kind, router);

  const progress = aria(element("progress"), { label: t("account.import.title") });
  const dialog = show(paragraph(t("account.import.working")), progress);
  await sync.run();
  const report = await upload(file, MODE === "site" ? importInPage : importOnServer, (share) => {
    progress.value = share;
  });
  await sync.refresh();
  const showReport = () => {
    const done = button("button primary", closeDialog, t("account.done"));
    const mayRetry = report.stop?.reason === "unavailable" || report.stop?.reason === "busy";
    const retry = mayRetry && button("button", () => importFile(file, router), t("account.retry"));
    const findings = element("div", "rows", ...describeReport(report));
    findings.id = "import-findings";
    aria(show(findings, row(retry, done)), { describedby: findings.id });
  };
  if (dialog.isConnected) showReport();
  else note(t("account.import.over"), { label: t("account.import.details"), run: showReport });
}

/** @param {File} file @param {import("../../formats/reading.js").FileKind | null} kind @param {Router} router */
function refuseFile(file, kind, router) {
  const open = () => {
    closeDialog();
    router.openFile(file);
  };
  const offer = kind === "record" && button("button primary", open, t("account.import.open_record"));
  const problem = t(kind === "foreign" ? "error.foreign_file" : "error.not_an_export");
  const why = kind === "record" ? paragraph(t("account.import.record")) : paragraph(problem, "problem");
  show(why, row(cancelButton(router.openAccount), offer));
}

/** @param {Awaited<ReturnType<typeof upload>>} report */
function describeReport({ games: counts, settings_changed, refused, entries, expected, stop }) {
  /** @type {Node[]} */
  const found = [];
  const outcomes = OUTCOMES.filter((outcome) => counts[outcome]);
  if (stop) {
    const kept = outcomes.length ? ` ${t("account.import.stopped")}` : "";
    found.push(paragraph(errorMessage(stop) + kept, "problem"));
  } else if (expected === null) found.push(paragraph(t("account.import.cut_off"), "problem"));
  else if (entries < expected)
    found.push(paragraph(countText("account.import.missing", expected - entries), "problem"));

  const figures = outcomes.map((outcome) => [
    element("dt", "", t(`account.import.${outcome}`)),
    element("dd", "", formatCount(counts[outcome])),
  ]);
  if (outcomes.length) found.push(element("dl", "", ...figures.flat()));
  else if (!found.length && !refused.length) found.push(paragraph(t("account.import.no_games")));
  if (MODE === "site" && games.storageProblem) found.push(paragraph(storageWarning(), "problem"));
  if (settings_changed) found.push(paragraph(t("account.import.settings")));

  if (refused.length) {
    const reasons = refused
      .slice(0, REFUSALS_SHOWN)
      .map(({ line, error }) => element("li", "", t("account.import.line", { line, why: errorMessage(error) })));
    const more = refused.length - REFUSALS_SHOWN;
    if (more > 0) reasons.push(element("li", "", t("account.import.more", { count: more })));
    found.push(element("h3", "", t("account.import.refused", { count: refused.length })));
    found.push(element("ul", "", ...reasons));
  }
  return found;
}
