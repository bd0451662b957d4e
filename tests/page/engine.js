// The page's engine in Node, with no worker around it.

import { readFile } from "node:fs/promises";
import { isAllSeen } from "../../src/pasyans/page/core/rules.js";
import { Engine } from "../../src/pasyans/page/engine/binding.js";
import { FINISH_STATES } from "../../src/pasyans/page/engine/budgets.js";

const engines = {};

export function engineOf({ game }) {
  const file = (name) => readFile(new URL(`../../src/pasyans/games/${game}/engine/${name}`, import.meta.url));
  engines[game] ??= Engine.load(async (name) => new Uint8Array(await file(name)).buffer);
  return engines[game];
}

/** The win that the page's search for a finish finds, or null. */
export async function finishingLine(position) {
  if (!isAllSeen(position)) return null;
  const engine = await engineOf(position.deal);
  const { verdict, moves } = await engine.solve(position, { states: FINISH_STATES, between() {} });
  return verdict === "winnable" ? moves : null;
}
