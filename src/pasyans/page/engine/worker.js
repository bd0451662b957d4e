// The Web Worker in which the engine thinks. `client.js` starts one for a game, and ends it after any failure.

import { registerRules } from "../core/registry.js";
import { opening, play } from "../core/rules.js";
import { Engine } from "./binding.js";
import { FINISH_STATES, LONG_SEARCH_SECONDS, VERDICT_SECONDS } from "./budgets.js";
import { CoachTexts } from "./coach-texts.js";
import { DownloadError, download } from "./download.js";

/** @import { Progress, Question, Request } from "./client.js" */

const ADDRESSES = new URL("../../engine.json", import.meta.url);
// In WebKit each look for a cancel takes some milliseconds, as the message passes through another process.
const SLICE_MS = 25;
const PROGRESS_MS = 100;
const WITH_PROGRESS = ["long-search", "analysis"];

class Cancelled extends Error {}

/** @type {ReturnType<typeof load> | undefined} */
let loading;
/** @type {Question | undefined} */
let latest;
let isInstantiated = false;

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  const { game, question } = data;
  latest = question;
  if (typeof WebAssembly === "undefined") return postMessage({ failure: "unsupported" });
  loading ??= load(game);
  try {
    const { engine, texts } = await loading;
    if (!question || question !== latest) return;
    const found = await answer(engine, texts, question);
    postMessage({ id: question.id, answer: found });
    if ("plan" in found && question === latest) await thinkAhead(engine, question, found.plan);
  } catch (error) {
    // A question that was cancelled while it waited for its weights must not fail the next.
    if (!(error instanceof DownloadError) || question === latest) report(error);
  }
});

/** @param {string} game */
async function load(game) {
  const files = [ADDRESSES, new URL("hints.json", import.meta.url)].map(readJson);
  const [rules, addresses, catalogues] = await Promise.all([import(`../../games/${game}/page/rules.js`), ...files]);
  registerRules(rules.default);
  const engine = await Engine.load((name) => download(new URL(addresses[`${game}/${name}`], ADDRESSES)));
  isInstantiated = true;
  // A question waits only for the weights that it needs, and reads again any that failed here.
  Promise.allSettled([engine.prepare()]).then(() => postMessage({ loaded: true }));
  return { engine, texts: new CoachTexts(catalogues) };
}

/** @param {URL} address */
const readJson = async (address) => JSON.parse(new TextDecoder().decode(await download(address)));

/** @param {Engine} engine @param {CoachTexts} texts @param {Question} question */
async function answer(engine, texts, question) {
  const { id, name, deal, moves, known } = question;
  const start = opening(deal);
  let resumedAt = performance.now();
  let reportedAt = resumedAt;
  /** @param {Progress | null} progress */
  const between = async (progress) => {
    const isDue = performance.now() - resumedAt >= SLICE_MS;
    if (isDue) await readMessages();
    // The next question may be using the engine by now.
    if (question !== latest) throw new Cancelled();
    if (isDue) resumedAt = performance.now();
    if (!isDue || !progress || !WITH_PROGRESS.includes(name) || resumedAt - reportedAt < PROGRESS_MS) return;
    reportedAt = resumedAt;
    postMessage({ id, progress });
  };

  if (name === "verdict") return engine.verdict(start, moves, { seconds: VERDICT_SECONDS, between });
  if (name === "last-winnable") return engine.review(name, start, moves, { seconds: VERDICT_SECONDS, between, known });
  if (name === "long-search")
    return engine.review("last-winnable", start, moves, { seconds: LONG_SEARCH_SECONDS, between, known });
  if (name === "analysis") return texts.analysis(await engine.analyse(start, moves, between));
  if (name === "assessment")
    return texts.assessment(await engine.assess(moves.slice(0, -1).reduce(play, start), moves[moves.length - 1]));
  const position = moves.reduce(play, start);
  if (name === "finish") return engine.solve(position, { states: FINISH_STATES, between });
  return texts.hint(await engine.hint(position));
}

/**
 * While the player reads a plan, finds the hint that follows it. The engine remembers its work, and nothing is shown.
 * @param {Engine} engine @param {Question} question @param {string[]} plan
 */
const thinkAhead = (engine, { deal, moves }, plan) => engine.hint([...moves, ...plan].reduce(play, opening(deal)));

const channel = new MessageChannel();

/** Lets the event loop turn. A timer would wait at least 4 ms each time. */
const readMessages = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });

/** @param {unknown} error */
function report(error) {
  if (error instanceof Cancelled) return;
  console.error(error);
  // Browsers agree on no type of error for it.
  if (/out of memory|allocat|\bgrow/i.test(String(error))) postMessage({ failure: "no_memory" });
  else postMessage({ failure: error instanceof DownloadError || !isInstantiated ? "not_loaded" : "stopped" });
}
