"""A step: a player's move on a board, with the cards that it touches and what it does."""

import numpy as np

from pasyans.engine import codes
from pasyans.engine.board import BOARD, DRAW, REDEAL, face_up_card, is_cleared, unpack_move
from pasyans.engine.cards import rank_of
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.codes import HOME, MAX_COLUMNS, WASTE
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy

_FIELDS = ("move", "source", "target", "card", "uncovered", "host", "effects", "shows_card", "is_enabled")
STEP = np.dtype([("before", BOARD), ("after", BOARD), *((name, "i8") for name in _FIELDS)])

_GAINS = sum(1 << effect for effect in (codes.COLLECTS, codes.TURNS_UP, codes.SAFE_HOME, codes.GOES_HOME))


@compiled
def record_step(context: Packed, step: Packed, board: Packed, move: int) -> None:
    before, after = step.before, step.after
    copy(before, board)
    copy(after, board)
    game.play_on_board(context, after, move)
    source, target, size = unpack_move(move)
    step.move, step.source, step.target = move, source, target
    step.card, step.uncovered = face_up_card(before, source, size - 1), face_up_card(before, source, size)
    step.host = face_up_card(before, target, signed(0))
    step.effects, step.shows_card = 0, move == DRAW and not game.is_stock_seen(context, before)
    if uses_stock(step):
        return
    step.effects = planner.move_effects(context, before, move, after) | is_cleared(after) << codes.WINS
    for column in range(MAX_COLUMNS):
        step.shows_card |= after.down[column] != before.down[column]
    if source < MAX_COLUMNS:
        step.effects |= (after.down[source] != before.down[source]) << codes.TURNS_UP
        step.effects |= (not after.sizes[source] and (step.host > 0 or target == HOME)) << codes.EMPTIES


@compiled
def uses_stock(step: Packed) -> bool:
    return step.move in (DRAW, REDEAL)


@compiled
def is_lasting_gain(step: Packed) -> bool:
    """Whether it does something that the rules count as progress. A game without one to come is at a dead end."""
    return bool(step.effects & _GAINS) or (step.source == WASTE and not uses_stock(step))


@compiled
def leaves_like_place(context: Packed, step: Packed) -> bool:
    """Whether another column offers what its target did: a gap, or a card of that rank."""
    for column in range(planner.columns(context)):
        if column != step.target and rank_of(face_up_card(step.before, column, signed(0))) == rank_of(step.host):
            return True
    return False


@compiled
def are_alike(step: Packed, other: Packed) -> bool:
    """Whether both put the same card onto the same card, or both home, or both into a gap."""
    is_same_place = step.host == other.host and (step.target == HOME) == (other.target == HOME)
    return bool(step.card == other.card and step.source == other.source and is_same_place)
