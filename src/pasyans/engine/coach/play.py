"""Makes plans and carries them out: one for a hint, or a whole game's, for grading deals and for learning."""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.outlook import draw, is_turning, look, sure_move, tell
from pasyans.engine.coach.search import NO_PLAN, Desk, plan, step
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import is_won
from pasyans.engine.machine import signed
from pasyans.engine.net import MOST_FACTS

MOST_ENTRIES = 512  # Each turns up, draws or moves a card for good.
ENTRY = np.dtype([("count", "i2"), ("merit", "i2"), ("facts", "u2", MOST_FACTS)])


@outer
def play(table: Packed, weights: Packed, desk: Desk, line: Packed, diary: Packed, plans: int) -> tuple[bool, int, int]:
    """Stops after so many plans. The last one's moves are left in `line`, and each one's end is put in the `diary`.

    Returns whether the game is won, the length of the line or NO_PLAN, and the number of entries.
    """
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
        for place in range(length):
            move = signed(mind.plan[place])
            while move != NO_MOVE:
                line[written], written = move, written + 1
                move = step(table, state, mind.sight, move)
        # Before a draw it thinks again, as the hints would: the new position may show a better plan.
        ended = is_turning(table, state, mind.sight) or not (mind.awaits and length)
        if thinks and ended and not is_won(table, state):
            entry = diary[entries]
            entry.count, _, entry.merit = tell(table, state, mind.sight, entry.facts)
            entries += 1
            if not length:
                draw(table, state)
    return is_won(table, state), written, entries
