// "What about my move?": the player's next move is not made but judged, and shown beside the coach's.

import { DOUBLE_CLICK_MS } from "../browser/double-click.js";
import { language, t } from "../texts/texts.js";
import { choice, waitingMessage } from "./coach-bar.js";
import { followPlan } from "./plan-advice.js";
import { stepsOf, untilNewCard } from "./plan-steps.js";
import { formatOdds, nameSteps } from "./sentence.js";

/** @import { Advice, Context } from "./adviser.js" */
/** @import { Position, Step } from "../core/position.js" */
/** @import { Assessment } from "../engine/client.js" */

/**
 * @typedef {object} Judged one gesture of the player's, which may stand for several moves
 * @property {Position} position before it
 * @property {Step} step
 * @property {string[]} moves those of its moves that rest on no hidden card
 * @property {Assessment[]} answers one for each of them
 */

const FROM_WORST = ["worse", "harmless", "good", "best"];
const SIGNS = { best: "winnable", good: "winnable", harmless: "hint", worse: "unwinnable" };

/** @param {Context} context */
export function promptForMove({ play, session: { game }, say, begin }) {
  play.interceptor = (step) => {
    const askedAt = performance.now();
    begin((context) => assess(context, game.line.cursor, step, compare));
    // The second half of a double click must not make the move.
    play.interceptor = () => performance.now() - askedAt < DOUBLE_CLICK_MS;
    return true;
  };
  const last = () => {
    const ply = game.line.cursor - game.stepBack;
    begin((context) => assess(context, ply, { moves: game.made.slice(ply) }, lookBack));
  };
  say(() => ({
    sign: "unknown",
    lead: t("advice.ask.prompt"),
    text: t("advice.ask.prompt.detail"),
    choices: game.can("undo") ? [choice("advice.ask.last", last)] : [],
    isCompact: game.can("undo"),
  }));
}

/**
 * @param {Context} context @param {number} ply how many moves come before the step @param {Step} step
 * @param {(context: Context, judged: Judged) => void} show
 */
function assess(context, ply, step, show) {
  const { session, query } = context;
  const position = session.game.positionAt(ply);
  const moves = untilNewCard(position, step.moves);
  /** @param {Assessment[]} answers so far */
  const askOn = (answers) => {
    if (answers.length === moves.length) return show(context, { position, step, moves, answers });
    const line = [...session.game.made.slice(0, ply), ...moves.slice(0, answers.length + 1)];
    query.ask("assessment", session, line, (answer) => askOn([...answers, answer]));
  };
  const askAgain = () => context.begin((again) => assess(again, ply, step, show));
  context.say(() => waitingMessage(query, "advice.thinking", askAgain) ?? { sign: "busy", text: t("advice.thinking") });
  askOn([]);
}

/** With both moves on the table, for either to be played. @param {Context} context @param {Judged} judged */
function compare(context, judged) {
  const { play, begin } = context;
  const { position, step, moves, answers } = judged;
  const { move, plan } = answers[0].hint;
  const { grade } = worstOf(answers);
  const tone = grade === "worse" ? "bad" : "own";
  const isSame = grade === "best";
  /** @param {Step} chosen */
  const make = (chosen) => {
    play.interceptor = null;
    play.carryOut(chosen);
  };
  followPlan(context, plan);
  context.say(() => {
    const figures = figuresOf(judged);
    const mine = choice(isSame ? "advice.ask.play" : "advice.ask.play_mine", () => make(step), tone === "own");
    const choices = [{ ...mine, arrow: isSame ? "first" : tone, figure: figures.own }];
    if (move && !isSame) {
      const coachs = choice("advice.ask.play_coachs", () => make({ moves: [move] }), tone === "bad");
      choices.push({ ...coachs, arrow: "first", figure: figures.coachs });
    }
    return {
      ...gradeOf(judged),
      unseen: describeBoth(judged),
      plan: isSame ? moves : (stepsOf(position, plan)[0]?.moves ?? []),
      other: isSame ? undefined : { move: moves[0], rest: moves.slice(1), tone },
      choices: [...choices, choice("advice.ask.another", () => begin(promptForMove))],
    };
  });
}

/** The table has moved on, so the arrows wait until the move is taken back. @param {Context} context @param {Judged} judged */
function lookBack({ play, say, begin }, judged) {
  const takeBack = () => {
    play.undo();
    begin((context) => compare(context, judged));
  };
  const { grade } = worstOf(judged.answers);
  say(() => {
    const [aside, small] = describeBoth(judged);
    const back = grade === "best" ? [] : [choice("advice.ask.take_back", takeBack, grade === "worse")];
    const choices = [...back, choice("advice.ask.another", () => begin(promptForMove))];
    return { ...gradeOf(judged), aside, small, choices };
  });
}

/** @param {Judged} judged @returns {Advice} */
function gradeOf({ answers }) {
  const { grade, texts } = worstOf(answers);
  return { sign: SIGNS[grade], lead: t(`advice.grade.${grade}`), text: texts?.[language()], isCompact: true };
}

/** The odds of both moves, in words, or none where they are far off. @param {Judged} judged */
function figuresOf({ answers }) {
  const { odds, is_reliable } = answers[0].hint;
  // A move that costs nothing may be estimated a little above the coach's.
  const own = worstOf(answers).grade === "best" ? odds : Math.min(odds, answers[answers.length - 1].odds);
  const words = (/** @type {number} */ chance) => t("advice.ask.odds", { odds: formatOdds(chance) });
  return is_reliable ? { own: words(own), coachs: words(odds) } : {};
}

/** The player's move, and the coach's if that is another. @param {Judged} judged */
function describeBoth(judged) {
  const { position, moves, answers } = judged;
  const { own, coachs } = figuresOf(judged);
  const [advised] = worstOf(answers).grade === "best" ? [] : nameSteps(position, answers[0].hint.plan);
  const yours = t("advice.ask.yours", { move: nameSteps(position, moves).join(t("advice.ask.then")) });
  const lines = [[yours, own], ...(advised ? [[t("advice.ask.coachs", { move: advised }), coachs]] : [])];
  return lines.map((parts) => parts.filter(Boolean).join(" — "));
}

/** @param {Assessment[]} answers */
const worstOf = (answers) =>
  [...answers].sort((a, b) => FROM_WORST.indexOf(a.grade) - FROM_WORST.indexOf(b.grade) || b.cost - a.cost)[0];
