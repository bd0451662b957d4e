// Saves the export as a file, once it is known to be whole.

import { download } from "../../browser/files.js";
import { importOrRefuse, Refusal } from "../../core/refusal.js";
import { currentDay, isoDate } from "../../deals/days.js";
import { AWAY, MODE } from "../../sync/api.js";
import { games, sync } from "../../sync/current-player.js";
import { unsentSettings } from "../../sync/settings.js";
import { t } from "../../texts/texts.js";
import { countText, requestButton } from "./parts.js";

const LAST_LINE_BYTES = 200;

/** @param {string} label @param {HTMLElement} status @param {HTMLElement} problem */
export function exportButton(label, status, problem) {
  return requestButton("button", label, problem, async () => {
    status.textContent = t("account.export.working");
    try {
      await sync.run();
      const isBehind = sync.behind || sync.refused.size > 0;
      const { file, name, end } = await (MODE === "site" ? makeExport() : fetchExport());
      download(file, name);
      status.textContent = countText("account.export.saved", end.games);
      const warnings = [
        isBehind && t("account.export.unsent"),
        end.damaged && countText("account.export.damaged", end.damaged),
      ];
      problem.textContent = warnings.filter(Boolean).join(" ");
      (problem.textContent ? problem : status).scrollIntoView({ block: "nearest" });
    } catch (error) {
      status.textContent = "";
      throw error;
    }
  });
}

async function makeExport() {
  const { writeExport } = await importOrRefuse(import("../../formats/export.js"));
  const made = await writeExport(games, unsentSettings(), String(document.body.dataset.version));
  return { ...made, name: `pasyans-${isoDate(currentDay())}.jsonl` };
}

/** A server has more than the browser: each file's `meta`, and the remains of damaged games. Not by `callApi`, which wants one JSON value, and soon. */
async function fetchExport() {
  let problem = AWAY;
  try {
    const response = await fetch("/api/page/account/export");
    if (response.ok) {
      problem = { reason: "unavailable", cause: "export_cut_short" };
      const file = await response.blob();
      const last = (await file.slice(-LAST_LINE_BYTES).text()).trimEnd().split("\n").at(-1);
      const { end } = /** @type {{end?: {games: number, damaged: number}}} */ (JSON.parse(String(last)));
      const name = response.headers.get("Content-Disposition")?.split('"')[1];
      if (end && name) return { file, name, end };
    } else problem = (await response.json()).error ?? AWAY;
  } catch {
    // The answer broke off, or is not ours.
  }
  throw new Refusal(problem);
}
