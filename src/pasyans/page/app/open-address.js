// Finds the game that an address names.

import { Refusal } from "../core/refusal.js";
import { isAtStart } from "../links/address.js";
import { splitMoves } from "../links/parse.js";
import { games, sync } from "../sync/current-player.js";
import { t } from "../texts/texts.js";
import { clearNote, note } from "../widgets/notes.js";
import * as open from "./open-game.js";
import { showStartScreen } from "./start-screen.js";

/** @import { GameSession } from "../history/session.js" */
/** @import { Address } from "../links/parse.js" */

/** A game's own address on a site is that game where it is kept, and its deal anywhere else. @param {Address} address @returns {Promise<Address>} */
export async function ownGameOr(address) {
  if (address.kind !== "deal" || !address.id || address.moves) return address;
  return (await open.isGameOf(address.id, address.dealRequest)) ? { kind: "game", id: address.id } : address;
}

/** @param {GameSession} session @param {Address} address */
export function noteIfPlayedFurther({ game }, address) {
  if (address.kind !== "deal" || !address.moves) return;
  if (game.made.length > splitMoves(address.moves).length) note(t("note.played_on"));
}

/** @param {Address} address @returns {Promise<GameSession | undefined>} */
export async function gameAt(address) {
  if (address.kind === "nowhere") throw new Refusal({ reason: "not_found", cause: "no_such_page" });
  if (address.kind === "game") return open.openGame(address.id);
  if (address.kind === "start") return isAtStart() ? undefined : open.unlessWon(await open.lastGame());
  const { dealRequest, moves } = address;
  if (moves) return open.openPosition(dealRequest, moves);
  return dealRequest.number ? open.resumeOrDeal(dealRequest) : open.lastOrNew(dealRequest);
}

/**
 * The game that is asked for may be among those that a sync is still fetching.
 * @param {Address} address @param {() => boolean} isWanted @param {{session: GameSession | null}} screen
 */
export async function waitForSync(address, isWanted, screen) {
  const isMissing = async () =>
    address.kind === "game"
      ? sync.state === "syncing" && !(await games.get(address.id))
      : address.kind === "deal" &&
        sync.download &&
        !address.dealRequest.number &&
        !(await games.latest(address.dealRequest.game));
  while (isWanted() && (await isMissing())) {
    const changed = new Promise((resolve) => sync.addEventListener("change", resolve, { once: true }));
    if (sync.state !== "syncing") return;
    if (!screen.session) showStartScreen({ underWay: [] });
    if (sync.download) clearNote();
    else note(t("note.looking"));
    await changed;
  }
}
