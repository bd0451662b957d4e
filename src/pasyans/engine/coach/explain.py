"""Says why a plan begins as it does: by what its first move does, or else by the later move that needs it.

A hint is a reason and one or two clauses. A clause is one of `HINT_KEYS`, and two cards and a column for its blanks.
"""

from typing import TypeAlias

import numpy as np

from pasyans.engine import codes
from pasyans.engine.board import BOARD, DRAW, REDEAL, face_up_card, is_cleared, unpack_move
from pasyans.engine.cards import ACE, KING, ONE_RANK, SUITS, suit_of
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.search import MAX_PLAN_MOVES
from pasyans.engine.codes import EFFECTS, HINT_KEYS, HOME, MAX_CARDS, MAX_COLUMNS, NONE, WASTE
from pasyans.engine.game_hooks import deals_a_row, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy
from pasyans.engine.player_moves import MAX_DRAWS

MAX_STEPS = MAX_PLAN_MOVES + MAX_CARDS + MAX_DRAWS
_FIELDS = ("move", "source", "target", "card", "uncovered", "host", "effects", "is_enabled")
PLAN_STEP = np.dtype([("before", BOARD), *((name, "i8") for name in _FIELDS)])

Clause: TypeAlias = tuple[int, int, int, int]
Explanation: TypeAlias = tuple[int, Clause, Clause]


def _keys(text: str) -> tuple[int, ...]:
    return tuple(map(HINT_KEYS.index, text.split()))


NO_CLAUSE = (NONE, 0, 0, 0)
_TIERS = (codes.WINS, codes.FILLS_GAP), (codes.FILLS_GAP, len(EFFECTS))  # The decisive effects, then the useful ones.
_SO_EFFECT = tuple(HINT_KEYS.index("so." + effect.removeprefix("safe_")) for effect in EFFECTS)
_PREPARES, _SO_FROM_WASTE, _SO_MOVES, _SHIFTS = _keys("prepares so.from_waste so.moves shifts")
_GOING_HOME = tuple(HINT_KEYS.index(f"{key}.home" if f"{key}.home" in HINT_KEYS else key) for key in EFFECTS)
_FROM_WASTE, _FROM_WASTE_GAP, _UNCOVERS, _UNCOVERS_GAP = _keys("from_waste from_waste.gap uncovers uncovers.gap")
_DRAWING, _DEALING = _keys("draw draw.only draw.best"), _keys("deal deal.only deal.best")
_DRAW_TO, _DRAW_ROUND, _REDEAL = _keys("draw_to draw_round redeal")
_FITS_HOME, _FITS_HOST, _FITS_GAP = _keys("fits.home fits.host fits.gap")
_FREEING, _EMPTYING, _SENDING_HOME = _keys("by.freeing by.emptying by.sending_home")
_TAKING, _PUTTING, _PARKING = _keys("by.taking by.putting by.parking")


@compiled
def explain_draw(context: Packed, board: Packed, is_only_move: bool) -> Explanation:
    """For a draw or a deal of unseen cards."""
    reason, only, best = _DEALING if deals_a_row(context, board) else _DRAWING
    return reason, (only if is_only_move else best, 0, 0, 0), NO_CLAUSE


@compiled
def explain_plan(context: Packed, board: Packed, plan: Packed, scratch: Packed) -> Explanation:
    """`scratch` must hold one step more than the plan has."""
    _record_steps(context, board, plan, scratch)
    steps, first = scratch[: len(plan)], scratch[0]
    if _turns_the_stock(first):
        return _explain_draws(steps)
    _mark_enabled(steps)
    for lowest, end in _TIERS:
        for effect in range(lowest, end):
            if first.effects >> effect & 1:
                key = _GOING_HOME[effect] if first.target == HOME else effect
                return effect, _clause(key, effect, first), NO_CLAUSE
        for step in steps:
            for effect in range(lowest, end):
                if step.is_enabled and step.effects >> effect & 1 and _is_gain(effect, step, first):
                    return _PREPARES, _how_it_prepares(steps), _clause(_SO_EFFECT[effect], effect, step)
    for key in (_SO_FROM_WASTE, _SO_MOVES):
        for step in steps:
            if step.is_enabled and step.card != first.card and (key == _SO_MOVES or step.source == WASTE):
                return _PREPARES, _how_it_prepares(steps), (key, step.card, 0, step.target)
    return _describe_move(first)


@compiled
def _record_steps(context: Packed, board: Packed, plan: Packed, steps: Packed) -> None:
    copy(steps[0].before, board)
    for place, move in enumerate(plan):
        step, before, after = steps[place], steps[place].before, steps[place + 1].before
        copy(after, before)
        game.play_on_board(context, after, move)
        source, target, size = unpack_move(move)
        step.move, step.source, step.target = move, source, target
        step.card, step.uncovered = face_up_card(before, source, size - 1), face_up_card(before, source, size)
        step.host = face_up_card(before, target, signed(0))
        step.effects = planner.move_effects(context, before, move, after) | is_cleared(after) << codes.WINS
        if source < MAX_COLUMNS:
            step.effects |= (after.down[source] != before.down[source]) << codes.TURNS_UP
            step.effects |= (not after.sizes[source] and (step.host > 0 or target == HOME)) << codes.EMPTIES


@compiled
def _turns_the_stock(step: Packed) -> bool:
    return step.move in (DRAW, REDEAL)


@compiled
def _explain_draws(steps: Packed) -> Explanation:
    place, key = 0, _DRAW_TO
    while _turns_the_stock(steps[place]):
        if steps[place].move == REDEAL and key == _DRAW_TO:
            key = _DRAW_ROUND if place else _REDEAL
        place += 1
    wanted = steps[place]
    fit = _FITS_HOME if wanted.target == HOME else _FITS_HOST if wanted.host else _FITS_GAP
    return _REDEAL if key == _REDEAL else _DRAW_TO, (key, wanted.card, 0, 0), (fit, 0, wanted.host, wanted.target)


@compiled
def _mark_enabled(steps: Packed) -> None:
    """Marks the later moves that the first makes possible: each uses a pile that it, or a marked move, changed."""
    piles = sent_home = 0
    for place, step in enumerate(steps):
        step.is_enabled = False
        if _turns_the_stock(step):
            piles &= ~(1 << WASTE)
            continue
        used, goes_home = (1 << step.source | 1 << step.target) & ~(1 << HOME), (step.target == HOME) << step.card
        step.is_enabled = used & piles != 0 or goes_home >> ONE_RANK & sent_home != 0
        if step.is_enabled or not place:
            piles, sent_home = piles | used, sent_home | goes_home


@compiled
def _clause(key: int, effect: int, step: Packed) -> Clause:
    if effect == codes.COLLECTS:
        return key, SUITS * KING + suit_of(step.card), SUITS * ACE + suit_of(step.card), 0
    return key, step.card, step.host, step.target if effect == codes.FILLS_GAP else step.source


@compiled
def _is_gain(effect: int, step: Packed, first: Packed) -> bool:
    """It is no gain if a later move only puts back what the plan disturbed, or takes the first card further."""
    start = first.before
    if effect in (codes.GOES_HOME, codes.SAFE_HOME):
        return step.card != first.card
    if effect == codes.EMPTIES:
        return start.sizes[step.source] > 0
    if effect == codes.FILLS_GAP:
        return start.sizes[step.target] == 0
    for column in range(MAX_COLUMNS if effect == codes.JOINS_SUIT else 0):
        for depth in range(start.sizes[column]):
            card = face_up_card(start, column, signed(depth))
            if card == step.card and face_up_card(start, column, depth + 1) == step.host:
                return False
    return True


@compiled
def _how_it_prepares(steps: Packed) -> Clause:
    """How the first move makes way for the first move that it enables."""
    first, place = steps[0], 1
    while not steps[place].is_enabled:
        place += 1
    source, second = first.source, steps[place]
    if source in (second.source, second.target) and source != WASTE:
        return _FREEING if first.uncovered else _EMPTYING, first.uncovered, 0, source
    if first.target == HOME:
        return _SENDING_HOME, first.card, 0, 0
    key = _TAKING if source == second.source else _PUTTING if first.host else _PARKING
    return key, first.card, first.host, first.target


@compiled
def _describe_move(step: Packed) -> Explanation:
    if step.source == WASTE:
        key = _FROM_WASTE if step.host else _FROM_WASTE_GAP
        return _FROM_WASTE, (key, step.card, step.host, step.target), NO_CLAUSE
    if step.uncovered:
        key = _UNCOVERS if step.host else _UNCOVERS_GAP
        return _UNCOVERS, (key, step.card, step.uncovered, step.target), NO_CLAUSE
    return _SHIFTS, (_SHIFTS, step.card, 0, step.target), NO_CLAUSE
