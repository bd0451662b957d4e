"""Finger of Fate's hooks for the coach. `unseen` is the set of unseen cards."""

from pasyans.engine.board import NO_MOVE, face_up_card, pack_move, pile_start, unpack_move
from pasyans.engine.cards import ONE_RANK
from pasyans.engine.coach.clauses import NO_CLAUSE, Clause, keys
from pasyans.engine.coach.planner_hooks import PlannerHooks, PlannerParams
from pasyans.engine.codes import COLLECTS, FILLS_GAP, HOME, JOINS_SUIT, STOCK, WASTE
from pasyans.engine.dispatch import register
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.games.fate.engine import coach_features, moves
from pasyans.games.fate.engine.moves import CARD_BITS, COLUMNS, DEAL, FACE_DOWN, FLOOR, LAST_ROW, WHOLE_SUIT

_LAST_ROW_BITS = (1 << LAST_ROW) - 1
_BREAKS_RUN, _USES_GAP, _OFF_SUIT, _BURIES, _CLUTTERS = keys("breaks_run uses_gap off_suit buries clutters")


@inlined
def find_unseen(context: Packed, state: Packed, unseen: int) -> int:
    cards = 0
    for column in range(COLUMNS):
        card = signed(state.top[column])
        while card != FLOOR:
            under = signed(state.under[card])
            card = under & CARD_BITS
            cards |= (under >= FACE_DOWN) << card
        for row in range(1, state.deals + 1):
            cards |= 1 << signed(context.rows[row, column])
    return cards & ~(1 << FLOOR)


@inlined
def reveals_card(context: Packed, state: Packed, unseen: int) -> bool:
    tops = 0
    for column in range(COLUMNS):
        tops |= 1 << signed(state.top[column])
    return tops & unseen != 0


@inlined
def has_unseen_stock(context: Packed, state: Packed, unseen: int) -> bool:
    return bool(state.deals)


@inlined
def may_draw(context: Packed, state: Packed) -> bool:
    return not moves.gaps_of(state) or context.empty_deal or state.on_table < COLUMNS


@inlined
def draw(context: Packed, state: Packed) -> None:
    moves.make_move(context, state, DEAL)


@inlined
def list_known_moves(context: Packed, state: Packed, unseen: int, listed: Packed) -> int:
    """Leaves out what seldom helps: a gap like an earlier one, and breaking a run, unless to join a suit or to deal."""
    count, gaps = 0, moves.gaps_of(state)
    must_fill = state.deals > 0 and not context.empty_deal
    for index in range(moves.list_moves(context, state, listed, True)):
        source, target, size = unpack_move(listed[index])
        if source == DEAL or target == HOME:
            continue
        head = moves.head_of(state, source, size)
        if gaps >> target & 1:
            alike = _interchangeable_with(state, target)
            if gaps & alike & (1 << target) - 1 or (state.under[head] == FLOOR and alike >> source & 1):
                continue
            may_break_run = must_fill
        else:
            may_break_run = context.face[state.top[target]] == context.face[head] + ONE_RANK
        if may_break_run or not moves.continues_run(context, state, head):
            listed[count], count = listed[index], count + 1
    return count


@inlined
def _interchangeable_with(state: Packed, column: int) -> int:
    """A bit for each column that the next deal treats as it does this one."""
    if state.deals != 1:
        return -1
    return _LAST_ROW_BITS if column < LAST_ROW else ~_LAST_ROW_BITS


@inlined
def automatic_move(context: Packed, state: Packed) -> int:
    for column in range(COLUMNS if context.collect_by_hand else 0):
        if state.top[column] < ONE_RANK and moves.run_length(context, state, column) == WHOLE_SUIT:
            return pack_move(column, HOME, WHOLE_SUIT)
    return NO_MOVE


@compiled
def move_effects(context: Packed, before: Packed, move: int, after: Packed) -> int:
    source, target, size = unpack_move(move)
    card, uncovered = face_up_card(before, source, size - 1), face_up_card(before, source, size)
    host, on_table = face_up_card(before, target, signed(0)), pile_start(before, signed(WASTE))
    gap_bars_the_deal = before.sizes[STOCK] > 0 and not context.empty_deal and on_table >= COLUMNS
    return (
        (pile_start(after, signed(WASTE)) < on_table) << COLLECTS
        | (gap_bars_the_deal and target != HOME and not host and uncovered > 0) << FILLS_GAP
        | (host == card + ONE_RANK and uncovered != card + ONE_RANK) << JOINS_SUIT
    )


@compiled
def find_harm(context: Packed, step: Packed, left_out: int) -> Clause:
    if step.target == HOME:
        return NO_CLAUSE
    if step.uncovered == step.card + ONE_RANK != step.host and left_out != _BREAKS_RUN:
        return _BREAKS_RUN, 0, 0, 0
    if not step.host:
        return (_USES_GAP, 0, 0, 0) if step.after.sizes[step.source] else NO_CLAUSE
    if step.host != step.card + ONE_RANK and left_out != _OFF_SUIT:
        return _OFF_SUIT, 0, 0, 0
    if step.before.down[step.target]:
        return _BURIES, 0, 0, step.target
    return (_CLUTTERS, 0, 0, step.target) if step.host != step.card + ONE_RANK else NO_CLAUSE


HAS_RELIABLE_ODDS = True
PLAN_KEYS = (0, 0)  # It makes no trials: they gain too little for their time.
# Tuned on deals from 200,000.
PARAMS = PlannerParams(
    budget=20_000, level_width=10, move_cost=2, heuristic_weight=4, odds_budget=5000, usual_loss=60, is_greedy=1
)
HOOKS = register(PlannerHooks, moves.CONTEXT, globals(), vars(coach_features))
