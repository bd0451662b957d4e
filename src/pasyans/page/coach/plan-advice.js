// The rest of a plan, for as long as the player keeps to it. It is a reminder and no new hint: the Hint button still
// explains the next move before it plays it.

import { sharedLength } from "../core/line.js";
import { t } from "../texts/texts.js";
import { nameEnds, nameSteps } from "./sentence.js";

/** @import { Context } from "./adviser.js" */

/** @param {Context} context @param {string[]} plan from the present position */
export function followPlan({ session: { game }, afterMove }, plan) {
  const whole = { moves: [...game.made, ...plan], cursor: game.line.cursor };
  afterMove((context) => {
    const { cursor } = game.line;
    const rest = whole.moves.slice(cursor);
    if (cursor <= whole.cursor || sharedLength(game.line, whole) < cursor || !rest.length) return context.end();
    followPlan(context, rest);
    const { position } = game;
    context.say(() => {
      const steps = nameSteps(position, rest);
      return {
        sign: "hint",
        text: t("advice.next_is", { move: steps[0] }),
        small: t("advice.plan.left", { count: steps.length }),
        unseen: [nameEnds(rest[0])],
        plan: rest,
        isReminder: true,
      };
    });
  });
}
