// A join or recovery link has been opened. It may come from a stranger, so nothing happens until the player agrees.

import { button } from "../../browser/dom.js";
import { readStored, writeStored } from "../../browser/local-storage.js";
import { problemOf } from "../../core/refusal.js";
import { randomId } from "../../history/ids.js";
import { sync } from "../../sync/current-player.js";
import { errorMessage, t } from "../../texts/texts.js";
import { closeDialog } from "../../widgets/dialog.js";
import { problemLine, switchField } from "../../widgets/fields.js";
import { cancelButton, countText, openAccountDialog, paragraph, requestButton, row } from "./parts.js";
import { post } from "./requests.js";

/** @typedef {{kind: "join" | "recovery", is_own: boolean, is_used: boolean, games_there: number, games_here: number}} LinkStatus */

const LAST_REQUEST = "claim.1";

/** The same for every try at a link, after a reload too: a reply can be lost once the link is spent. @param {string} secret */
function requestFor(secret) {
  const last = /** @type {{link: string, id: string} | null} */ (readStored(LAST_REQUEST));
  const link = secret.slice(0, 8);
  const id = last?.link === link ? last.id : randomId(20);
  writeStored(LAST_REQUEST, { link, id });
  return { secret, request_id: id };
}

/** Leaves the page if the link is taken, and otherwise resolves with the address set to `/`. */
export async function openJoinLink() {
  // A messenger may have stuck a full stop or a bracket to it.
  const secret = location.hash.slice(1).match(/^[\w-]{0,200}/)?.[0] ?? "";
  const title = t(location.pathname === "/join" ? "account.arrival.join" : "account.arrival.recovery");
  history.replaceState(null, "", `/${location.search}`);
  let again = true;
  while (again) {
    again = false;
    const retry = () => {
      again = true;
      closeDialog();
    };
    const dialog = openAccountDialog("arrival", title, ...(await contentFor(secret, retry)));
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
  }
}

/** @param {string} secret @param {() => void} retry */
async function contentFor(secret, retry) {
  const leave = (className = "button primary") => button(className, closeDialog, t("account.arrival.go_on"));
  try {
    // The server counts and joins only the games that it has.
    await sync.run();
    const status = /** @type {LinkStatus} */ (await post("look", requestFor(secret)));
    if (!status.is_own) return question(secret, status);
    const isWaiting = status.kind === "join" && !status.is_used;
    return [paragraph(t(isWaiting ? "account.arrival.own_link" : "account.arrival.already")), row(leave())];
  } catch (error) {
    const problem = problemOf(error);
    const isFinal = problem.reason === "not_found";
    const buttons = isFinal ? [leave()] : [leave("button"), button("button primary", retry, t("account.retry"))];
    return [paragraph(errorMessage(problem), "problem"), row(...buttons)];
  }
}

/** @param {string} secret @param {LinkStatus} status */
function question(secret, { kind, games_there, games_here }) {
  const problem = problemLine();
  let merge = true;
  const [label, note] = [t("account.arrival.merge"), countText("account.arrival.merge.note", games_here)];
  const choice = switchField({ name: "merge", label, on: merge, note }, (on) => {
    merge = on;
  });
  const confirm = requestButton("button primary", t(`account.arrival.${kind}.confirm`), problem, async () => {
    const { game } = /** @type {{game: string | null}} */ (await post("claim", { ...requestFor(secret), merge }));
    writeStored(LAST_REQUEST, null);
    // By name, as a late move of this device's own would make its game the latest.
    location.replace(`${game ? `/games/${game}` : "/"}${location.search}`);
  });
  const there = games_there ? ` ${countText("account.arrival.games_there", games_there)}` : "";
  return [
    paragraph(t(`account.arrival.${kind}.about`) + there),
    games_here > 0 && choice,
    paragraph(t("account.arrival.warning"), "notice"),
    problem,
    row(cancelButton(closeDialog), confirm),
  ];
}
