// The page's side of the engine's worker. The worker holds one game's engine, and works on one question at a time.

/**
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {{winnable_through: number | null, lost_from: number | null, line: string[]}} Proof in moves made, with
 *   the line that wins from the last winnable position
 * @typedef {Partial<Proof> & {progress: number, odds?: number[]}} Progress a search has a proof, and an analysis odds
 * @typedef {{verdict: Verdict, moves: string[]}} Solution
 * @typedef {Record<string, string>} Texts a sentence in each language
 * @typedef {{move: string | null, reason: string, texts: Texts, odds: number, is_reliable: boolean, plan: string[],
 *   tempting: {move: string, reason: string, texts: Texts} | null}} Hint
 * @typedef {{move: string, odds: number, cost: number, grade: "best" | "good" | "harmless" | "worse",
 *   reason: string | null, texts: Texts | null, hint: Hint}} Assessment of the last of the moves that it was asked about
 * @typedef {{move: number, cost: number, better: string[], reason: string, texts: Texts, better_texts: Texts}} Mistake
 * @typedef {{kind: string, cost: number, count: number, move: number, texts: Texts}} Habit
 * @typedef {{odds: number[], luck: number[], costs: number[], mistakes: Mistake[], habit: Habit | null, accuracy: number,
 *   decisions: number, is_reliable: boolean}} Analysis
 * @typedef {{hint: Hint, assessment: Assessment, analysis: Analysis, finish: Solution, verdict: Solution,
 *   "last-winnable": Proof, "long-search": Proof}} Answers
 * @typedef {"unsupported" | "not_loaded" | "no_memory" | "stopped"} Failure
 * @typedef {{id: number, name: keyof Answers, deal: import("../core/position.js").Deal, moves: string[],
 *   known?: Proof}} Question
 * @typedef {{game: string, question?: Question}} Request it cancels the one before
 */
/**
 * @template [Answer=any]
 * @typedef {{progress?: Progress, answer?: Answer, failure?: Failure}} Reply one of them; any but progress is the last
 */

// WebAssembly's memory never shrinks, so only ending the worker gives back what a search took.
const IDLE_MS = 5 * 60_000;

/** The first is being worked on. @type {{question: Question, background: boolean, onReply: (reply: Reply) => void}[]} */
let queue = [];
/** @type {{worker: Worker, game: string} | null} */
let running = null;
/** The question that the worker has. @type {Question | undefined} */
let sent;
let lastId = 0;
let idleTimer = 0;
let loading = Promise.resolve();
/** @type {(() => void) | null} */
let onLoaded = null;

/**
 * One in the `background` gives way to any other, and is then begun again. A cancelled question gets no more replies.
 * @template {keyof Answers} Name
 * @param {Name} name @param {Question["deal"]} deal @param {string[]} moves
 * @param {(reply: Reply<Answers[Name]>) => void} onReply @param {Proof} [known] @returns {() => void} to cancel it
 */
export function askEngine(name, deal, moves, onReply, background = false, known = undefined) {
  const entry = { question: { id: ++lastId, name, deal, moves, known }, background, onReply };
  queue = [...queue, entry].sort((a, b) => Number(a.background) - Number(b.background));
  sendFirst();
  return () => {
    queue = queue.filter((other) => other !== entry);
    sendFirst();
  };
}

/** Loads a game's engine ahead of its first question. @param {string} game */
export function prepareEngine(game) {
  if (!sent && running?.game !== game) send({ game });
}

/** Waits until an engine that is loading has loaded, or has failed to. */
export const engineLoaded = () => loading;

export const isEngineLoading = () => onLoaded !== null;

function endLoading() {
  onLoaded?.();
  onLoaded = null;
}

function sendFirst() {
  const question = queue[0]?.question;
  if (question === sent) return;
  sent = question;
  const game = question?.deal.game ?? running?.game;
  if (game) send({ game, question });
}

/** @param {Request} request */
function send(request) {
  const { game } = request;
  if (running?.game !== game) stop();
  running ??= { worker: start(), game };
  running.worker.postMessage(request);
  clearTimeout(idleTimer);
  if (!request.question) idleTimer = setTimeout(stop, IDLE_MS);
}

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  loading = new Promise((resolve) => {
    onLoaded = resolve;
  });
  worker.onmessage = ({ data }) => {
    if (data.loaded) endLoading();
    else if (data.failure) fail(data.failure);
    else receive(data);
  };
  // An error with no message means that a script could not be fetched.
  worker.onerror = ({ message }) => fail(message ? "stopped" : "not_loaded");
  return worker;
}

function stop() {
  if (running) Object.assign(running.worker, { onmessage: null, onerror: null }).terminate();
  running = null;
  endLoading();
}

/** @param {Reply & {id: number}} reply */
function receive({ id, ...reply }) {
  if (id !== sent?.id) return;
  const [{ onReply }] = queue;
  if (reply.answer) queue.shift();
  sendFirst();
  onReply(reply);
}

/** The engine may be in any state, so the next question gets a new worker. @param {Failure} failure */
function fail(failure) {
  const first = queue.shift();
  stop();
  sendFirst();
  first?.onReply({ failure });
}
