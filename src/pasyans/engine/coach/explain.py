"""Says why a plan begins as it does: by what its first move does, or else by the later move that needs it.

A hint is a reason and one or two clauses. A clause is one of the `WORDS`, with two cards and a column for its blanks.
"""

from typing import TypeAlias

import numpy as np

from pasyans.engine.board import ACE, BOARD, DRAW, KING, REDEAL, is_cleared, shown_at, unpack_move
from pasyans.engine.coach.outlook import effects_of
from pasyans.engine.coach.search import MOST_STEPS
from pasyans.engine.codes import (
    COLLECTS,
    EFFECTS,
    EMPTIES,
    FILLS_GAP,
    GOES_HOME,
    HOME,
    JOINS_SUIT,
    MOST_CARDS,
    MOST_COLUMNS,
    SAFE_HOME,
    TURNS_UP,
    WASTE,
    WINS,
    WORDS,
)
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import is_dealt_to, play_on_board
from pasyans.engine.lines import MOST_DRAWS
from pasyans.engine.machine import signed
from pasyans.engine.memory import copy

MOST_PLAN = MOST_STEPS + MOST_CARDS + MOST_DRAWS
_FIELDS = ("move", "source", "target", "card", "uncovered", "host", "effects", "is_served")
STEP = np.dtype([("before", BOARD), *((name, "i8") for name in _FIELDS)])

Clause: TypeAlias = tuple[int, int, int, int]
Reason: TypeAlias = tuple[int, Clause, Clause]
NO_WORD = -1


def _words(text: str) -> tuple[int, ...]:
    return tuple(map(WORDS.index, text.split()))


_NO_CLAUSE = (NO_WORD, 0, 0, 0)
_RANKINGS = ((WINS, FILLS_GAP), (FILLS_GAP, len(EFFECTS)))  # The decisive effects, and the useful ones.
_SO = tuple(WORDS.index("so." + effect.removeprefix("safe_")) for effect in EFFECTS)
_PREPARES, _SO_FROM_WASTE, _SO_MOVES, _SHIFTS = _words("prepares so.from_waste so.moves shifts")
_TURNS_UP_HOME, _EMPTIES_HOME = _words("turns_up.home empties.home")
_FROM_WASTE, _FROM_WASTE_GAP, _UNCOVERS, _UNCOVERS_GAP = _words("from_waste from_waste.gap uncovers uncovers.gap")
_DRAWING, _DEALING = _words("draw draw.only draw.best"), _words("deal deal.only deal.best")
_DRAW_TO, _DRAW_ROUND, _REDEAL = _words("draw_to draw_round redeal")
_FITS_HOME, _FITS_HOST, _FITS_GAP = _words("fits.home fits.host fits.gap")
_FREEING, _EMPTYING, _SENDING_HOME = _words("by.freeing by.emptying by.sending_home")
_TAKING, _PUTTING, _PARKING = _words("by.taking by.putting by.parking")


@outer
def explain_draw(table: Packed, board: Packed, is_only_move: bool) -> Reason:
    """Of unseen cards."""
    reason, only, best = _DEALING if is_dealt_to(table, board, signed(0)) else _DRAWING
    return reason, (only if is_only_move else best, 0, 0, 0), _NO_CLAUSE


@outer
def explain_plan(table: Packed, board: Packed, plan: Packed, room: Packed) -> Reason:
    """`room` is for one step more than the plan has."""
    _take_steps(table, board, plan, room)
    steps, first = room[: len(plan)], room[0]
    if _turns_the_stock(first):
        return _explain_draws(steps)
    _mark_served(steps)
    for lowest, end in _RANKINGS:
        for effect in range(lowest, end):
            if first.effects >> effect & 1:
                homing = _TURNS_UP_HOME if effect == TURNS_UP else _EMPTIES_HOME if effect == EMPTIES else effect
                return effect, _clause(homing if first.target == HOME else effect, effect, first), _NO_CLAUSE
        for step in steps:
            for effect in range(lowest, end):
                if step.is_served and step.effects >> effect & 1 and _is_gain(effect, step, first):
                    return _PREPARES, _means(steps), _clause(_SO[effect], effect, step)
    for word in (_SO_FROM_WASTE, _SO_MOVES):
        for step in steps:
            if step.is_served and step.card != first.card and (word == _SO_MOVES or step.source == WASTE):
                return _PREPARES, _means(steps), (word, step.card, 0, step.target)
    return _explain_plainly(first)


@outer
def _take_steps(table: Packed, board: Packed, plan: Packed, steps: Packed) -> None:
    copy(steps[0].before, board)
    for place, move in enumerate(plan):
        step, before, after = steps[place], steps[place].before, steps[place + 1].before
        copy(after, before)
        play_on_board(table, after, move)
        source, target, size = unpack_move(move)
        step.move, step.source, step.target = move, source, target
        step.card, step.uncovered = shown_at(before, source, size - 1), shown_at(before, source, size)
        step.host = shown_at(before, target, signed(0))
        step.effects = effects_of(table, before, move, after) | is_cleared(after) << WINS
        if source < MOST_COLUMNS:
            step.effects |= (after.down[source] != before.down[source]) << TURNS_UP
            step.effects |= (not after.sizes[source] and (step.host > 0 or target == HOME)) << EMPTIES


@outer
def _turns_the_stock(step: Packed) -> bool:
    return step.move in (DRAW, REDEAL)


@outer
def _explain_draws(steps: Packed) -> Reason:
    place, way = 0, _DRAW_TO
    while _turns_the_stock(steps[place]):
        if steps[place].move == REDEAL and way == _DRAW_TO:
            way = _DRAW_ROUND if place else _REDEAL
        place += 1
    wanted = steps[place]
    fit = _FITS_HOME if wanted.target == HOME else _FITS_HOST if wanted.host else _FITS_GAP
    return _REDEAL if way == _REDEAL else _DRAW_TO, (way, wanted.card, 0, 0), (fit, 0, wanted.host, wanted.target)


@outer
def _mark_served(steps: Packed) -> None:
    """The later moves that use a pile as the first left it, or as one of these did."""
    piles = sent_home = 0
    for place, step in enumerate(steps):
        step.is_served = False
        if _turns_the_stock(step):
            piles &= ~(1 << WASTE)
            continue
        used, homing = (1 << step.source | 1 << step.target) & ~(1 << HOME), (step.target == HOME) << step.card
        step.is_served = used & piles != 0 or homing >> 4 & sent_home != 0
        if step.is_served or not place:
            piles, sent_home = piles | used, sent_home | homing


@outer
def _clause(word: int, effect: int, step: Packed) -> Clause:
    if effect == COLLECTS:
        return word, 4 * KING + (step.card & 3), 4 * ACE + (step.card & 3), 0
    return word, step.card, step.host, step.target if effect == FILLS_GAP else step.source


@outer
def _is_gain(effect: int, step: Packed, first: Packed) -> bool:
    """A later move may only put back what the plan itself has disturbed, or take the first card further."""
    start = first.before
    if effect in (GOES_HOME, SAFE_HOME):
        return step.card != first.card
    if effect == EMPTIES:
        return start.sizes[step.source] > 0
    if effect == FILLS_GAP:
        return start.sizes[step.target] == 0
    for column in range(MOST_COLUMNS if effect == JOINS_SUIT else 0):
        for depth in range(start.sizes[column]):
            if shown_at(start, column, signed(depth)) == step.card and shown_at(start, column, depth + 1) == step.host:
                return False
    return True


@outer
def _means(steps: Packed) -> Clause:
    """How the first move makes way for the first that it serves."""
    first, place = steps[0], 1
    while not steps[place].is_served:
        place += 1
    source, second = first.source, steps[place]
    if source in (second.source, second.target) and source != WASTE:
        return _FREEING if first.uncovered else _EMPTYING, first.uncovered, 0, source
    if first.target == HOME:
        return _SENDING_HOME, first.card, 0, 0
    word = _TAKING if source == second.source else _PUTTING if first.host else _PARKING
    return word, first.card, first.host, first.target


@outer
def _explain_plainly(step: Packed) -> Reason:
    if step.source == WASTE:
        word = _FROM_WASTE if step.host else _FROM_WASTE_GAP
        return _FROM_WASTE, (word, step.card, step.host, step.target), _NO_CLAUSE
    if step.uncovered:
        word = _UNCOVERS if step.host else _UNCOVERS_GAP
        return _UNCOVERS, (word, step.card, step.uncovered, step.target), _NO_CLAUSE
    return _SHIFTS, (_SHIFTS, step.card, 0, step.target), _NO_CLAUSE
