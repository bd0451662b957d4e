// The picture of a game's start, with its piles where this screen has them.

import { byId, element, setText } from "../../browser/dom.js";
import { FOUNDATIONS } from "../../core/position.js";
import { gameNamed } from "../../core/registry.js";
import { settings } from "../../sync/settings.js";
import { t } from "../../texts/texts.js";
import { figure, labelled, pile } from "./pictures.js";
import { guideText } from "./texts.js";

// With the header and the toolbar taken away, a lower window leaves a low table.
const LOW_WINDOW = 560;

/** @param {import("../../core/game-description.js").Guide["layout"]} layout @param {string} game */
export function layoutPicture({ columns, stock }, game) {
  const { piles } = gameNamed(game);
  const foundations = piles.filter((name) => FOUNDATIONS.includes(name)).length;
  const side = element("span", "guide-side", labelled(t("pile.stock"), pile("-", "stock")));
  side.querySelector(".back")?.append(element("span", "guide-count", String(stock)));
  const columnPiles = columns.map((faces) => labelled(String(faces.split(" ").length), pile(faces, "column")));
  const scene = [side, element("span", "guide-row guide-columns", ...columnPiles)];
  if (piles.includes("waste")) side.append(labelled(t("pile.waste"), pile("", "waste")));
  if (foundations) {
    const slots = Array.from({ length: foundations }, () => pile("", "foundation"));
    const homes = labelled(guideText("foundations"), ...slots);
    homes.classList.add("guide-homes");
    scene.push(homes);
  }
  const places = element("span");
  const made = figure("guide-layout", scene, guideText("layout", game), " ", places);

  function arrange() {
    const shape = shapeOfTable();
    const [near, far] = settings.left_handed ? ["left", "right"] : ["right", "left"];
    const stockAt = shape === "wide" ? `top_${far}` : `bottom_${near}`;
    const homesAt = shape === "low" ? far : "top";
    Object.assign(made.dataset, { shape, stock: shape === "wide" ? far : near });
    const sentences = [`place.stock.${stockAt}`, ...(foundations ? [`place.foundations.${homesAt}`] : [])];
    setText(places, sentences.map((name) => guideText(name, game)).join(" "));
  }

  // The table's own observer is older, so by now it has taken its new shape.
  const observer = new ResizeObserver(() => (made.isConnected ? arrange() : observer.disconnect()));
  observer.observe(document.body);
  arrange();
  return made;
}

/** On the first screen, the one that it is going to have. */
function shapeOfTable() {
  const table = byId("table");
  if (table.clientWidth) return String(table.dataset.shape);
  return innerWidth < innerHeight ? "upright" : innerHeight < LOW_WINDOW ? "low" : "wide";
}
