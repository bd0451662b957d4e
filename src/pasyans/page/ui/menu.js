// The one menu: all that is not needed every minute. Its buttons work by their `data-action`.

import { isWon, KINDS } from "../game/rules.js";
import { movesSinceDeal } from "../game/seen.js";
import { openDialog } from "./dialogs.js";
import { aria, element } from "./dom.js";
import { icon } from "./icons.js";
import { describeRules, LANGUAGES, language, t } from "./texts.js";
import { dealName } from "./toolbar.js";

/** @param {import("../game/game.js").Game} game @param {boolean} hasEarlier whether this game displaced another */
export function openMenu(game, hasEarlier) {
  const { game: kind, rules } = game.deal;
  const rewind = command("rewind", "rewind", t(`action.rewind.${kind}`));
  rewind.disabled = !movesSinceDeal(game);
  const others = KINDS.filter((other) => other !== kind).map((other) => {
    const button = command("", "switch", t(`game.${other}`));
    button.dataset.game = other;
    return button;
  });
  const earlier = hasEarlier ? [command("back", "undo", t("action.earlier"))] : [];
  const coach = [command("watch", "play"), command("verdict", "winnable"), command("review")];
  for (const button of coach.slice(0, 2)) button.disabled = isWon(game.position);
  coach[2].disabled = !game.can("undo");
  const groups = [
    [command("new"), command("daily"), command("restart", "redeal"), rewind, ...others, ...earlier],
    [...coach, element("small", "", t("advice.menu_note"))],
    [
      command("guide", "help"),
      command("lesson"),
      command("statistics"),
      command("past"),
      command("settings"),
      command("keys"),
    ],
    [command("link"), command("save"), command("open"), command("account")],
  ];
  return openDialog(
    { id: "menu", title: dealName(game.deal) },
    element("p", "rules-in-force", `${t(`game.${kind}`)}: ${describeRules(rules)}`),
    ...groups.map((group) => element("div", "commands", ...group)),
    languageSwitch(),
  );
}

/** @param {string} action @param {string} [picture] @param {string} [label] */
function command(action, picture = action, label = t(`action.${action}`)) {
  const button = element("button", "command", icon(picture), element("span", "", label));
  if (action) button.dataset.action = action;
  return button;
}

/** Each language under its own name, for someone who cannot read the present one. */
export function languageSwitch() {
  const buttons = Object.entries(LANGUAGES).map(([code, name]) => {
    const button = element("button", "", name);
    button.dataset.language = button.lang = code;
    aria(button, { pressed: String(code === language()) });
    return button;
  });
  return aria(element("div", "segments", ...buttons), { role: "group", label: t("label.language") });
}
