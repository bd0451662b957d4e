// A hint, with its plan and its odds; and the coach playing on while the player watches.

import { language, t } from "../texts/texts.js";
import { promptForMove } from "./assessment-advice.js";
import { choice, waitingMessage } from "./coach-bar.js";
import { followPlan } from "./plan-advice.js";
import { describePlan, formatOdds } from "./sentence.js";

/** @import { Advice, Context } from "./adviser.js" */
/** @import { Hint } from "../engine/client.js" */

/** @param {Context} context */
export function askForHint(context) {
  const { play, session, query, autoplay, said, say } = context;
  const { running } = autoplay;
  const askAgain = () => (running ? context.watch : context.begin)(askForHint);
  // While the player watches, the last words stay until the next come, so that the bar does not blink.
  say(() => waitingMessage(query, "advice.thinking", askAgain) ?? (said && { ...said, move: null }));
  query.ask("hint", session, session.game.made, (hint) => {
    const { move, texts } = hint;
    if (!move) {
      context.end();
      say(() => ({ sign: "hint", text: texts[language()], choices: waysOut(context) }));
    } else if (running) {
      autoplay.queue(play, move, texts[language()]);
      say(() => ({ sign: "hint", text: texts[language()], move }));
    } else {
      followPlan(context, hint.plan);
      const { position } = session.game;
      say(() => wholeHint(context, position, hint));
    }
  });
}

/** @param {Context} context @param {import("../core/position.js").Position} position @param {Hint} hint @returns {Advice} */
const wholeHint = ({ begin }, position, { move, texts, odds, is_reliable, plan, tempting }) => ({
  sign: "hint",
  isHint: true,
  text: texts[language()],
  aside: tempting?.texts[language()],
  small: is_reliable ? t("advice.odds", { odds: formatOdds(odds) }) : "",
  unseen: describePlan(position, plan),
  move,
  plan,
  choices: [choice("advice.ask", () => begin(promptForMove))],
  isCompact: true,
});

/** From a position in which the coach has no move. @param {Context} context */
function waysOut({ session, perform }) {
  const back = [choice("action.undo", () => perform("undo")), choice("action.review.short", () => perform("review"))];
  return [...(session.game.can("undo") ? back : []), choice("action.new", () => perform("new"), true)];
}
