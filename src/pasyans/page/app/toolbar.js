// The header and the toolbar: which game this is, how far it has come, and what can be done.

import { all, aria, byId, element, setText, withData } from "../browser/dom.js";
import { everyTool, gameNamed, gameNames, gameOf, offers } from "../core/registry.js";
import { isWon } from "../core/rules.js";
import { settings } from "../sync/settings.js";
import { dealName } from "../texts/deal-name.js";
import { clockTime, t } from "../texts/texts.js";

for (const game of gameNames()) all(".tabs")[0].append(withData(element("button"), { game, text: `game.${game}` }));
const toolButtons = everyTool().flatMap((tool) => {
  const { name, icon } = tool;
  if (!icon) return [];
  const button = element("button", "", withData(element("span"), { text: `action.${name}` }));
  all(".tools [data-action=menu]")[0].before(
    withData(button, { action: name, for: "game", icon, tip: `action.${name}.tip` }),
  );
  return { tool, button };
});

/** Hides the buttons that are not for that game. @param {string} game */
export function showButtonsFor(game) {
  for (const button of all("#screen [data-action]"))
    button.classList.toggle("absent", !offers(game, String(button.dataset.action)));
  for (const { tool, button } of toolButtons) button.hidden = !gameNamed(game).tools?.includes(tool);
}

/** @param {import("../core/game.js").Game} game @param {string} [title] in place of the deal's name */
export function showToolbar(game, title = dealName(game.deal)) {
  const name = t(`game.${game.deal.game}`);
  if (document.title !== `${name} · ${title}`) document.title = `${name} · ${title}`;
  setText(byId("game-name"), name);
  setText(byId("deal-name"), title);
  setText(byId("move-count"), t("count.moves", { count: game.line.cursor }));
  for (const tab of all(".tabs > *")) aria(tab, { pressed: String(tab.dataset.game === game.deal.game) });
  const { tools = [] } = gameOf(game.position);
  const usable = {
    undo: game.can("undo"),
    redo: game.can("redo"),
    hint: !isWon(game.position),
    ...Object.fromEntries(tools.map(({ name, isUsable }) => [name, isUsable?.(game.position) ?? true])),
  };
  for (const [action, can] of Object.entries(usable)) {
    // Not `disabled`, which would throw the keyboard's focus off the button.
    for (const button of all(`#screen [data-action=${action}]`)) aria(button, { disabled: can ? null : "true" });
  }
}

/** @param {import("../history/session.js").GameSession} session */
export function showTime(session) {
  const timer = byId("timer");
  if (timer.hidden === settings.timer) timer.hidden = !settings.timer;
  setText(timer, clockTime(session.elapsed));
}
