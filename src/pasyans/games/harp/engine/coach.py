"""Harp's hooks for the coach."""

from pasyans.engine.board import face_up_card, pack_move, unpack_move
from pasyans.engine.cards import rank_of, suit_of
from pasyans.engine.coach.planner_hooks import PlannerHooks, PlannerParams
from pasyans.engine.codes import GOES_HOME, HOME, SAFE_HOME
from pasyans.engine.dispatch import register
from pasyans.engine.intrinsics import lowest_bit, signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.games.harp.engine import coach_features, harms, unseen_cards
from pasyans.games.harp.engine.moves import (
    CONTEXT,
    EMPTY_STOCK,
    REDEAL_SHIFT,
    SKIP,
    TALON,
    forced_move,
    list_moves,
    waste_of,
)
from pasyans.games.harp.engine.packing import redeals_allowed


@inlined
def draw(context: Packed, state: Packed) -> None:
    drawn = signed(state.cursor) + 1
    state.cursor = min(lowest_bit(state.talon >> drawn << drawn), EMPTY_STOCK)


@inlined
def list_known_moves(context: Packed, state: Packed, unseen: int, moves: Packed) -> int:
    if not unseen & unseen_cards.FIRST_PASS:
        # The stock's later cards wait behind a move that only draws, which makes a search several times as deep.
        count = list_moves(context, state, moves, False)
        if count and unpack_move(moves[count - 1])[1] == SKIP:
            moves[count - 1] &= ~pack_move(0, 0, 255)
        return count
    talon, count = state.talon, 0
    state.talon = waste_of(state)
    for index in range(list_moves(context, state, moves, True)):
        moves[count] = moves[index]
        count += unpack_move(moves[index])[0] < TALON or not moves[index] >> REDEAL_SHIFT
    state.talon = talon
    return count


@compiled
def move_effects(context: Packed, before: Packed, move: int, after: Packed) -> int:
    source, target, _ = unpack_move(move)
    if target != HOME:
        return 0
    card = face_up_card(before, source, signed(0))
    for other in before.cards:
        # On a board, the two suits of a colour are those whose numbers add up to three.
        if 0 < rank_of(other) < rank_of(card) and suit_of(other) + suit_of(card) != 3:
            return 1 << GOES_HOME
    return 1 << SAFE_HOME


@compiled
def has_reliable_odds(context: Packed, board: Packed) -> bool:
    """docs/benchmarks.md has each variant's error."""
    return not context.any_group or redeals_allowed(board) > 1


automatic_move = forced_move
MAY_DRAW = True
# Tuned on deals from 200,000.
PARAMS = PlannerParams(
    budget=3000,
    level_width=20,
    move_cost=2,
    heuristic_weight=4,
    odds_budget=500,
    usual_loss=20,
    stage_budget=150,
    trials=32,
    trial_budget=80,
    trial_gain=500,
)
HOOKS = register(PlannerHooks, CONTEXT, globals(), vars(coach_features), vars(unseen_cards), vars(harms))
