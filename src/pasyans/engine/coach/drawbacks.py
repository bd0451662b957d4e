"""Says what is wrong with a move that the coach would not make: a player's mistake, or a move that only tempts.

The reason is what the move takes from the coach's plan, or else the harm that it does and the coach's move does not.
"""

from pasyans.engine import codes
from pasyans.engine.board import DRAW, REDEAL
from pasyans.engine.cards import ONE_RANK
from pasyans.engine.coach.clauses import NO_CLAUSE, Clause, keys
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.steps import are_alike, leaves_like_place, uses_stock
from pasyans.engine.codes import EFFECTS, HOME, MAX_COLUMNS, NONE, WASTE
from pasyans.engine.game_hooks import deals_a_row
from pasyans.engine.intrinsics import lowest_bit, signed
from pasyans.engine.jit import Packed, compiled

_PUTTING, _TO_GAP, _TO_HOME, _DRAWING, _DEALING, _REDEALING = keys(
    "move.put move.gap move.home move.draw move.deal move.redeal"
)
_TAKES_PLACE, _TAKES_GAP, _COVERS, _REMOVES_HOST = keys("takes_place takes_gap covers removes_host")
_PASSES_CARD, _WASTES_GAP, _COVERS_MOVES, _TOO_SOON = keys("passes_card wastes_gap covers_moves too_soon")
_WRONG_PLACE, _WRONG_ORDER, _WRONG_TWIN = keys("wrong_place wrong_order wrong_twin")
_CAN_WAIT, _COMES_AGAIN, _WEAKER = keys("can_wait comes_again weaker")
_WOULD_TURN_UP, _WOULD_EMPTY, _WOULD_JOIN, _TEMPTS = keys("tempts.turns_up tempts.empties tempts.joins_suit tempts")
_FROM_WASTE = len(EFFECTS)  # The least that can tempt, after all effects.


@compiled
def name_move(context: Packed, step: Packed) -> Clause:
    """As the subject of a sentence, which a drawback completes."""
    if uses_stock(step):
        return (
            _REDEALING if step.move == REDEAL else _DEALING if deals_a_row(context, step.before) else _DRAWING,
            0,
            0,
            0,
        )
    return _TO_HOME if step.target == HOME else _PUTTING if step.host else _TO_GAP, step.card, step.host, 0


@compiled
def find_tempting(context: Packed, plan: Packed, options: Packed) -> int:
    """The place among `options` of the move that looks better than the plan's first and has to wait, or NONE."""
    first, best = plan[0], NONE
    # Beside another move of cards, a lesser temptation would be only noise.
    best_appeal = _appeal(first) if uses_stock(first) else min(_appeal(first), codes.SAFE_HOME)
    best_appeal = 0 if first.effects >> codes.SAFE_HOME & 1 else best_appeal
    for place, option in enumerate(options):
        is_planned = False
        for step in plan[: 0 if uses_stock(first) else len(plan)]:
            is_planned |= are_alike(step, option) or (step.card == option.card and step.effects & option.effects != 0)
        if is_planned or _appeal(option) >= best_appeal:
            continue
        if uses_stock(first) or find_drawback(context, option, plan)[0] != _WEAKER:
            best, best_appeal = place, _appeal(option)
    return best


@compiled
def _appeal(step: Packed) -> int:
    """The lower, the more a move tempts."""
    effects = step.effects & ~(1 << codes.FILLS_GAP)
    return signed(lowest_bit(effects | (step.source == WASTE and not uses_stock(step)) << _FROM_WASTE))


@compiled
def name_appeal(step: Packed) -> Clause:
    appeal = _appeal(step)
    if appeal in (codes.TURNS_UP, codes.EMPTIES):
        return _WOULD_TURN_UP if appeal == codes.TURNS_UP else _WOULD_EMPTY, 0, 0, 0
    return _WOULD_JOIN if appeal == codes.JOINS_SUIT else _TEMPTS, 0, 0, 0


@compiled
def find_drawback(context: Packed, move: Packed, plan: Packed) -> Clause:
    """`move` is a step from the board that `plan` starts on."""
    if uses_stock(move):
        return _drawback_of_stock(context, move.before, plan)
    drawback = _drawback_of_move(context, move, plan)
    return (_WRONG_TWIN, 0, 0, 0) if drawback[1] == move.card else drawback


@compiled
def _drawback_of_move(context: Packed, move: Packed, plan: Packed) -> Clause:
    rival, touched, is_same_card = plan[0], 0, False
    for step in plan:
        if uses_stock(step):
            touched |= 1 << WASTE
            continue
        if (step.source, step.card) == (move.source, move.card) and not touched >> step.source & 1:
            rival, is_same_card = step, True
            break
        if step.card == move.card and step.target == move.target == HOME and not touched >> move.source & 1:
            return _WRONG_TWIN, 0, 0, 0
        clash = _clash(context, move, step, touched)
        if clash[0] != NONE:
            return clash
        touched |= 1 << step.source | 1 << step.target
    harm = _own_harm(context, move, rival)
    if harm[0] != NONE:
        return harm
    if is_same_card:
        return _WRONG_ORDER if rival.target == move.target else _WRONG_PLACE, 0, 0, 0
    if plan[0].move == DRAW and not deals_a_row(context, move.before):
        if move.source != WASTE:
            return _CAN_WAIT, 0, 0, 0
        if move.before.redeals_left:
            return _COMES_AGAIN, 0, 0, 0
    return _WEAKER, 0, 0, 0


@compiled
def _own_harm(context: Packed, move: Packed, rival: Packed) -> Clause:
    """The worst harm of a move that the coach's does not share. A card from the waste adds to the columns, so a move
    between them shares none of its harm.
    """
    harm = planner.find_harm(context, move, signed(NONE))
    if uses_stock(rival) or (move.source == WASTE) > (rival.source == WASTE):
        return harm
    first = planner.find_harm(context, rival, signed(NONE))[0]
    shared = first, planner.find_harm(context, rival, first)[0]
    if harm[0] in shared:
        harm = planner.find_harm(context, move, harm[0])
    return NO_CLAUSE if harm[0] in shared else harm


@compiled
def _clash(context: Packed, move: Packed, step: Packed, touched: int) -> Clause:
    """How a move stands in the way of a step of the plan. `touched` has the piles that earlier steps have changed."""
    if move.target < MAX_COLUMNS and not touched >> move.target & 1:
        if step.source == move.target and move.host != move.card + ONE_RANK:
            return _COVERS, 0, 0, 0
        if step.target == move.target and step.card == move.card and touched >> move.source & 1:
            return _WRONG_ORDER, 0, 0, 0
        if step.target == move.target and not leaves_like_place(context, move):
            return _TAKES_PLACE if move.host else _TAKES_GAP, step.card, 0, 0
    if step.target == move.source and move.target == HOME and not touched >> move.source & 1:
        return _REMOVES_HOST, step.card, 0, 0
    return NO_CLAUSE


@compiled
def _drawback_of_stock(context: Packed, board: Packed, plan: Packed) -> Clause:
    for step in plan:
        if uses_stock(step):
            break
        if step.source == WASTE:
            return _PASSES_CARD, step.card, 0, 0
        if deals_a_row(context, board) and step.target < MAX_COLUMNS and not board.sizes[step.target]:
            return _WASTES_GAP, 0, 0, 0
    return _COVERS_MOVES if deals_a_row(context, board) else _TOO_SOON, 0, 0, 0
