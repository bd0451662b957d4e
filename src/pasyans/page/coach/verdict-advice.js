// "Can I still win?": the solver's answer, the way back to where the game could be won, and the way on to the win.

import { verdictsOf } from "../engine/kept-verdicts.js";
import { t } from "../texts/texts.js";
import { choice, waitingMessage } from "./coach-bar.js";
import { nameMove } from "./sentence.js";

/** @import { Advice, Context } from "./adviser.js" */

/** @param {Context} context */
export function askForVerdict(context) {
  const { session, query, say, begin } = context;
  const moves = session.game.made;
  const verdicts = verdictsOf(session);
  const tell = () => say(() => verdictOn(context));
  if (verdicts.after(moves) !== "unknown") return tell();
  say(() => waitingMessage(query, "advice.searching", () => begin(askForVerdict)));
  query.ask("verdict", session, moves, (answer) => {
    verdicts.learn(moves, answer);
    if (answer.verdict === "unknown") searchOn(context);
    else tell();
  });
}

/** It takes in the earlier positions too: one that is lost settles the matter, and one that is not is a way back. @param {Context} context */
function searchOn(context) {
  const { session, query, say, begin } = context;
  const moves = session.game.made;
  const verdicts = verdictsOf(session);
  say(() => {
    // It goes on to look for the way back, but the answer need not wait for that.
    if (verdicts.after(moves) !== "unknown") return verdictOn(context);
    if (query.failure) return waitingMessage(query, "advice.searching_on", () => begin(searchOn));
    return { sign: "busy", lead: t("advice.searching_on"), ...wayBack(context) };
  });
  query.ask("long-search", session, moves, () => say(() => verdictOn(context)), verdicts);
}

/** @param {Context} context @returns {Advice} */
function verdictOn(context) {
  const { session, begin, watch } = context;
  const moves = session.game.made;
  const sign = verdictsOf(session).after(moves);
  if (verdictsOf(session).after([]) === "unwinnable") return lostFromTheStart(context);
  const words = { sign, lead: t(`advice.${sign}`), small: t("advice.peeks") };
  if (sign === "unwinnable") return { ...words, choices: [choice("advice.go_back", () => begin(lookBack), true)] };
  if (sign === "winnable") {
    const next = choice("advice.next", () => begin(showNextMove), true);
    return { ...words, choices: [next, choice("advice.watch_line", () => watch(showNextMove))] };
  }
  const none = { text: t("advice.unknown.detail"), choices: [{ ...newDeal(context), primary: false }] };
  return { ...words, ...(wayBack(context) ?? none) };
}

/** The offer of the last position known to be winnable. @param {Context} context */
function wayBack({ session, begin }) {
  const moves = session.game.made;
  const known = verdictsOf(session).proofOf(moves).winnable_through;
  if (known === null) return null;
  const count = moves.length - known;
  return {
    text: t("advice.winnable_before", { moves: t("count.moves", { count }) }),
    choices: [choice("advice.go_back", () => begin((context) => goBack(context, count)), true)],
  };
}

/** Searches for the last position that could be won, and goes there. @param {Context} context */
function lookBack(context) {
  const { session, query, say, begin } = context;
  const moves = session.game.made;
  say(() => waitingMessage(query, "advice.looking_back", () => begin(lookBack)));
  /** @param {import("../engine/client.js").Proof} proof */
  const use = ({ winnable_through, lost_from }) => {
    if (winnable_through !== null) goBack(context, moves.length - winnable_through);
    else if (lost_from === 0) say(() => lostFromTheStart(context));
    else say(() => ({ sign: "unknown", text: t("advice.none_known"), choices: [newDeal(context)] }));
  };
  query.ask("last-winnable", session, moves, use, verdictsOf(session));
}

/** The moves that are gone back over stay, to be redone. @param {Context} context @param {number} count */
function goBack(context, count) {
  const { play, say } = context;
  play.goBack(count);
  say(() => ({
    ...verdictOn(context),
    lead: t("advice.winnable_here"),
    small: t("note.rewound", { moves: t("count.moves", { count }) }),
  }));
}

/** Shows the next move of the known win, for as long as the player keeps to it. @param {Context} context */
function showNextMove({ play, session, autoplay, say, afterMove, watch, end }) {
  const { position, made } = session.game;
  const line = verdictsOf(session).winAfter(made);
  if (!line) return end();
  const [move] = line;
  afterMove(showNextMove);
  say(() => ({
    sign: "winnable",
    text: t("advice.next_is", { move: nameMove(position, move) }),
    small: t("advice.to_go", { moves: t("count.moves", { count: line.length }) }),
    move,
    choices: [choice("advice.watch", () => watch(showNextMove))],
  }));
  if (autoplay.running) autoplay.queue(play, move);
}

/** @param {Context} context @returns {Advice} */
const lostFromTheStart = (context) => ({
  sign: "unwinnable",
  lead: t("advice.never"),
  small: t("advice.peeks"),
  choices: [newDeal(context)],
});

/** @param {Context} context */
const newDeal = ({ perform }) => choice("action.new", () => perform("new"), true);
