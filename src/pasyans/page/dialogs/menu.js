// The menu: all that is not needed every minute. Its buttons work by their `data-action`.

import { aria, element, withData } from "../browser/dom.js";
import { gameNames, offers } from "../core/registry.js";
import { isWon } from "../core/rules.js";
import { dealName, numberedName } from "../texts/deal-name.js";
import { describeRules, t } from "../texts/texts.js";
import { openDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";

/** @import { Game } from "../core/game.js" */

// In both languages, so that someone who cannot read the present one finds the switch.
const WORD_FOR_LANGUAGE = { ru: "Язык", en: "Language" };

/** @param {Game} game */
export function openMenu(game) {
  const { deal } = game;
  const switchers = gameNames()
    .filter((other) => other !== deal.game)
    .map((other) => withData(command("", "switch", t(`game.${other}`)), { game: other }));
  const [coach, review] = [withNote("coach", "hint"), command("review")];
  coach.disabled = isWon(game.position);
  review.disabled = !game.can("undo");
  const languages = Object.entries(WORD_FOR_LANGUAGE).map(([lang, word]) =>
    Object.assign(element("span", "", `${word}, `), { lang }),
  );
  const name = dealName(deal);
  const number = name === numberedName(deal) ? "" : ` (${t("deal.number", { number: String(deal.number) })})`;
  const commands = [
    command("new"),
    command("daily"),
    withNote("this_deal", "redeal"),
    coach,
    review,
    command("practice", "lesson"),
    withNote("statistics"),
    withNote("guide", "help"),
    withNote("settings", "settings", ...languages),
    ...switchers,
    command("start", "house"),
  ];
  openDialog(
    { id: "menu", title: t(`game.${deal.game}`) },
    element("p", "rules-in-force", element("span", "", name + number), `: ${describeRules(deal.game, deal.rules)}`),
    element("div", "commands", ...commands.filter(({ dataset }) => offers(deal.game, dataset.action ?? ""))),
  );
}

/** @param {import("../history/session.js").GameSession} session @param {boolean} hasEarlier whether this game displaced another */
export function openDealMenu({ game, deadEnd }, hasEarlier) {
  const rewind = command("rewind", "rewind", t("action.rewind", { game: game.deal.game }));
  rewind.disabled = !game.movesSinceDeal;
  openGroup(
    "this_deal",
    command("restart", "redeal"),
    rewind,
    hasEarlier && command("back", "undo", t("action.earlier")),
    command("link"),
    // A won position would give the whole solution away.
    game.can("undo") && !isWon(game.position) && command("share_position", "share"),
    (deadEnd || isWon(game.position)) && command("share_result", "flag"),
  );
}

export function openCoachMenu() {
  const note = element("small", "", t("advice.menu_note"));
  openGroup("coach", command("verdict", "winnable"), command("watch", "play"), note);
}

/** @param {string} action the one that opens it @param {import("../browser/dom.js").Child[]} content */
function openGroup(action, ...content) {
  const back = command("menu", "left", t("action.to_menu"));
  openDialog({ id: "submenu", title: t(`action.${action}`) }, element("div", "commands", ...content, back));
}

/** @param {string} action @param {string} [picture] @param {string} [label] */
export function command(action, picture = action, label = t(`action.${action}`)) {
  const button = element("button", "raised command", icon(picture), element("span", "", label));
  if (action) button.dataset.action = action;
  return button;
}

/** With a line that says what is inside. @param {string} action @param {string} [picture] @param {Node[]} opening of that line */
function withNote(action, picture = action, ...opening) {
  const button = command(action, picture);
  const note = Object.assign(element("small", "", ...opening, t(`menu.${action}`)), { id: `menu-${action}` });
  button.append(" ", note);
  return aria(button, { label: t(`action.${action}`), describedby: note.id });
}
