// The dialog that lists the keys.

import { element } from "../browser/dom.js";
import { everyTool, offers } from "../core/registry.js";
import { t } from "../texts/texts.js";
import { openDialog } from "../widgets/dialog.js";
import { definition } from "./parts.js";

/** @param {string} game */
export function openKeyList(game) {
  const keys = {
    draw: [t("keys.space")],
    column: ["1", "…", "9"],
    waste: ["W", "0"],
    home: ["F"],
    size: ["↑", "↓"],
    walk: ["←", "→", "Enter"],
    escape: ["Esc"],
    undo: ["Z", "Y"],
    hint: ["H"],
    ...Object.fromEntries(everyTool().map(({ name, key }) => [name, [key.toUpperCase()]])),
    finish: ["E"],
    rewind: ["B"],
    review: ["P", "N"],
    table: ["T"],
    new: ["N"],
    menu: ["M"],
    keys: ["?"],
  };
  const keycap = (/** @type {string} */ key) => [key === "…" ? key : element("kbd", "", key), " "];
  const offered = Object.entries(keys).filter(([name]) => offers(game, name));
  const rows = offered.map(([name, caps]) => definition(caps.flatMap(keycap), element("dd", "", t(`keys.${name}`))));
  openDialog(
    { id: "keys", title: t("action.keys"), wide: true },
    element("p", "", t("keys.intro")),
    element("dl", "", ...rows),
    element("small", "", t("keys.layout")),
  );
}
