"""A careless player, who leads the coach in training to positions that people reach and that it would not."""

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.search import NO_PLAN
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy

_MAX_MOVES = 6
_POINT = 16  # The worth of a point of the heuristic. Each card that must be drawn for a move takes one from it.
_MOST_NOISE = 8 * _POINT


@compiled
def play_carelessly(context: Packed, work: Packed, seed: Packed) -> int:
    """Makes the moves that look best at a glance, until a card is about to show. Returns 0 to draw, 1, or NO_PLAN.

    The seed decides how much noise there is, so the play may be anything from greedy to random.
    """
    run, state, tried = work.run, work.states[0], work.states[1]
    noise = unsigned(_MOST_NOISE) >> (seed >> unsigned(62))
    has_unseen_stock = planner.has_unseen_stock(context, state, run.unseen)
    for made in range(_MAX_MOVES if has_unseen_stock else 1):
        may_draw = has_unseen_stock and planner.may_draw(context, state)
        count = planner.list_known_moves(context, state, run.unseen, run.moves)
        best, best_score = NO_MOVE, -(1 << 40)
        for index in range(-may_draw, count):
            move, seed, score = signed(run.moves[index]) if index >= 0 else NO_MOVE, mix_bits(seed), 0
            copy(tried, state)
            if move != NO_MOVE:
                score -= game.move_length(context, tried, move)
                game.make_move(context, tried, move)
            score += _POINT * planner.list_features(context, tried, run.unseen, run.features)[2] + signed(seed % noise)
            if score > best_score:
                best, best_score = move, score
        if best == NO_MOVE:
            return 0 if may_draw else 1 if made else NO_PLAN
        game.make_move(context, state, best)
        if planner.reveals_card(context, state, run.unseen):
            return 1
    return 0 if has_unseen_stock and planner.may_draw(context, state) else 1
