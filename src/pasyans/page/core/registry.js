// The games that the page knows. A game's own modules may import shared ones before any game is registered, so only
// `app/` and `main.js` may read this list as they load.

/** @import { GameDescription, GameRules } from "./game-description.js" */

/** @type {Map<string, GameRules>} */
const GAMES = new Map();

/** The optional part that an action needs. @type {Record<string, keyof GameDescription>} */
const NEEDS = {
  hint: "hasEngine",
  coach: "hasEngine",
  watch: "hasEngine",
  verdict: "hasEngine",
  review: "hasEngine",
  finish: "hasEngine",
  daily: "hasDealLists",
  practice: "hasExercises",
  lesson: "lesson",
  guide: "guide",
};

/** Enough where nothing is drawn, as in the engine's worker. @param {GameRules} rules */
export const registerRules = (rules) => void GAMES.set(rules.name, rules);

/** @type {(game: GameDescription) => void} */
export const registerGame = registerRules;

/** In the order of registering. @param {string} [action] to list only the games that offer it */
export const gameNames = (action = "") => [...GAMES.keys()].filter((name) => offers(name, action));

/** @param {string} name of a registered game */
export const gameNamed = (name) => /** @type {GameDescription} */ (GAMES.get(name));

/** @param {import("./position.js").Position} position */
export const gameOf = ({ deal }) => gameNamed(deal.game);

/** @param {string} name @param {string} action */
export const offers = (name, action) => !NEEDS[action] || Boolean(gameNamed(name)[NEEDS[action]]);

/** The tools of all games. Those that a variant shares with its base count once. */
export const everyTool = () => [...new Set(gameNames().flatMap((name) => gameNamed(name).tools ?? []))];
