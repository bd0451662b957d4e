// Saves a game to a file, and picks a file to open.

import { byId, element } from "./dom.js";

/** Made by the page, so that it works while the server is away. @param {import("../core/game.js").Game} game */
export function saveFile(game) {
  const link = element("a");
  link.href = `data:application/json,${encodeURIComponent(`${JSON.stringify(game.record())}\n`)}`;
  link.download = `${game.deal.game}-${game.deal.number ?? "game"}.json`;
  link.click();
}

/** @param {(file: File) => void} use */
export function pickFile(use) {
  const input = byId("file", HTMLInputElement);
  input.value = "";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
