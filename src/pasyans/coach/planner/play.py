"""Makes plans and carries them out: one for a hint, or a whole game's, for grading deals and for learning."""

import numpy as np

from pasyans.coach.planner.outlook import draw, is_turning, look, sure_move, tell
from pasyans.coach.planner.search import NO_PLAN, Desk, odds_of, plan, step
from pasyans.solver.compiling import Packed, entry
from pasyans.solver.game import NO_MOVE, is_won
from pasyans.solver.machine import signed
from pasyans.solver.net import MOST_FACTS

MOST_PLANS = 512  # Each turns up, draws or plays a card for good.
ENTRY = np.dtype([("odds", "i4"), ("count", "i2"), ("merit", "i2"), ("facts", "u2", MOST_FACTS)])


@entry
def play(table: Packed, weights: Packed, desk: Desk, line: Packed, diary: Packed, plans: int) -> tuple[bool, int, int]:
    """Stops after so many plans. Returns whether the game is won, the length of the last plan's `line` or NO_PLAN, and
    the number of entries in the `diary`, which gets one for the end of each plan that took thought."""
    mind, state, written, entries = desk.mind, desk.states[0], 0, 0
    for _ in range(plans):
        if is_won(table, state):
            break
        mind.sight, written = look(table, state, mind.sight), 0
        mind.plan[0] = sure_move(table, state)
        thinks = mind.plan[0] == NO_MOVE
        length = plan(table, weights, desk) if thinks else 1
        if length == NO_PLAN:
            return False, NO_PLAN, entries
        for place in range(min(length, mind.habits.stride)):
            move = signed(mind.plan[place])
            while move != NO_MOVE:
                line[written], written = move, written + 1
                move = step(table, state, mind.sight, move)
        ended = is_turning(table, state, mind.sight) or (not length if mind.awaits else length <= mind.habits.stride)
        if thinks and ended and not is_won(table, state):
            entry = diary[entries]
            entry.count, _, entry.merit = tell(table, state, mind.sight, entry.facts)
            entry.odds, entries = odds_of(weights, entry.facts, signed(entry.count)), entries + 1
            if not length:
                draw(table, state)
    return is_won(table, state), written, entries
