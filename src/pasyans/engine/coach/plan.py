"""The plan that a hint shows. It is found by following the hints, so a goal that it states is always kept.

One search would not do: after a move the coach sees a little further, and may then prefer another plan.
"""

from pasyans.engine.board import NO_MOVE, is_cleared
from pasyans.engine.coach.choice import choose_move
from pasyans.engine.coach.steps import is_lasting_gain, record_step, uses_stock
from pasyans.engine.codes import WASTE
from pasyans.engine.game_hooks import game
from pasyans.engine.jit import Packed, compiled

MAX_STEPS = 256
_ENOUGH_MOVES = 6  # Of cards. From here a plan ends at its next lasting gain.
_MOST_MOVES = 12  # Each takes a search, and an arrow.


@compiled
def follow_hints(coach: Packed, weights: Packed, board: Packed) -> int:
    """Fills `coach.steps` up to the next new card, with at most one trip through a seen stock. Returns their count.

    Moves that lead only to a dead end are left out. Once the stock is seen, it looks as far as it must to tell that.
    """
    steps, count, useful, shown, card_moves, has_drawn, has_fetched = coach.steps, 0, 0, 0, 0, False, False
    while count < MAX_STEPS and (card_moves < _MOST_MOVES or game.is_stock_seen(coach.context, board)):
        step, before = steps[count], steps[count - 1].after if count else board
        move = choose_move(coach, weights, before)
        if move == NO_MOVE:
            return min(useful, shown)
        record_step(coach.context, step, before, move)
        if has_fetched and uses_stock(step):
            break
        count, card_moves = count + 1, card_moves + (not uses_stock(step))
        has_drawn |= uses_stock(step)
        has_fetched |= has_drawn and step.source == WASTE and not uses_stock(step)
        useful = count if is_lasting_gain(step) else useful
        shown = count if card_moves <= _MOST_MOVES else shown
        if step.shows_card or is_cleared(step.after) or (useful == count and card_moves >= _ENOUGH_MOVES):
            break
    return shown
