// Adds a device by a link and its QR code, takes a link from another device, and signs the others out.

import { aria, button, element, setText } from "../../browser/dom.js";
import { pause } from "../../browser/pause.js";
import { problemOf } from "../../core/refusal.js";
import { sync } from "../../sync/current-player.js";
import { clockTime, t } from "../../texts/texts.js";
import { problemLine } from "../../widgets/fields.js";
import { drawing } from "../../widgets/icons.js";
import { cancelButton, linkField, openAccountDialog, paragraph, requestButton, row, statusLine } from "./parts.js";
import { post } from "./requests.js";

/** @typedef {{link: string, seconds: number, is_local: boolean, code: string[]}} Invitation `code` has rows of 0 and 1 */

const QUIET_ZONE = 4;
const POLL_MS = 1500;

/** @param {() => unknown} back */
export async function showJoinLink(back) {
  await sync.run();
  const { link, seconds, is_local, code } = /** @type {Invitation} */ (await post("join", { origin: location.origin }));
  const [status, timeLeft] = [statusLine(), element("small")];
  const instructions = element(
    "div",
    "rows words",
    is_local ? paragraph(t("account.join.local"), "problem") : paragraph(t("account.join.scan")),
    linkField(link, t("account.join.link"), status),
    timeLeft,
  );
  const invitation = element("div", "invitation", !is_local && qrCode(code), instructions);
  const dialog = openAccountDialog("join", t("account.join"), invitation, status);

  const deadline = Date.now() + seconds * 1000;
  const tick = () => {
    const time = clockTime(Math.max(0, deadline - Date.now()));
    setText(timeLeft, t("account.join.time_left", { time }));
    if (invitation.isConnected) setTimeout(tick, 250);
  };
  tick();

  const outcome = await waitForJoin(link.split("#")[1], deadline, dialog);
  if (!outcome) return;
  const problem = problemLine();
  const next =
    outcome === "joined"
      ? button("button primary", back, t("account.done"))
      : requestButton("button primary", t("account.join.again"), problem, () => showJoinLink(back));
  invitation.remove();
  status.textContent = t(outcome === "joined" ? "account.join.joined" : "account.join.expired");
  status.after(row(next), problem);
  next.focus();
}

/** Null if the dialog is closed first. @param {string} secret @param {number} deadline @param {Element} dialog */
async function waitForJoin(secret, deadline, dialog) {
  for (await pause(POLL_MS); dialog.isConnected; await pause(POLL_MS)) {
    try {
      if (/** @type {import("./join-link.js").LinkStatus} */ (await post("look", { secret })).is_used) return "joined";
    } catch (error) {
      if (problemOf(error).reason === "not_found") return "expired";
    }
    if (Date.now() >= deadline) return "expired";
  }
  return null;
}

/** @param {string[]} rows */
function qrCode(rows) {
  const runs = rows.flatMap((cells, y) =>
    [...cells.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const picture = element("div", "code", drawing("", size, runs.join("")));
  picture.style.setProperty("--modules", String(size));
  return aria(picture, { role: "img", label: t("account.join.code") });
}

/** For a page with no address bar, as on a phone's home screen, and for a server whose address has changed. @param {() => unknown} back */
export function askForLink(back) {
  const problem = problemLine();
  const box = Object.assign(element("input"), { inputMode: "url", autocomplete: "off", spellcheck: false });
  box.autofocus = true;
  const submit = element("button", "button primary", t("account.enter.go"));
  const field = element("label", "field", t("account.enter.about"), box);
  const form = element("form", "", field, problem, row(cancelButton(back), submit));
  form.onsubmit = (event) => {
    event.preventDefault();
    const [path] = box.value.match(/\/(join|recover)#[\w-]+/) ?? [];
    aria(box, { invalid: String(!path) });
    if (path) location.assign(path);
    else problem.textContent = t("account.enter.unreadable");
  };
  openAccountDialog("enter-link", t("account.enter"), form);
}

/** @param {() => unknown} back */
export function askToSignOut(back) {
  const problem = problemLine();
  const confirm = requestButton("button primary", t("account.sign_out.confirm"), problem, () =>
    post("sign-out-others").then(back),
  );
  const buttons = row(cancelButton(back), confirm);
  openAccountDialog("sign-out", t("account.sign_out.title"), paragraph(t("account.sign_out.about")), problem, buttons);
}
