"""Says why a plan begins as it does: by what its first move does, or else by the later move that needs it.

A hint is a reason and a sentence of two clauses: what to do, and what for.
"""

from typing import TypeAlias

from pasyans.engine import codes
from pasyans.engine.board import REDEAL, face_up_card
from pasyans.engine.cards import ACE, KING, ONE_RANK, SUITS, suit_of
from pasyans.engine.coach.clauses import Clause, keys
from pasyans.engine.coach.steps import uses_stock
from pasyans.engine.codes import EFFECTS, HINT_KEYS, HOME, MAX_COLUMNS, WASTE
from pasyans.engine.game_hooks import deals_a_row
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled

Explanation: TypeAlias = tuple[int, Clause, Clause]

_TIERS = (codes.WINS, codes.FILLS_GAP), (codes.FILLS_GAP, len(EFFECTS))  # The decisive effects, then the useful ones.
_SO_EFFECT = tuple(HINT_KEYS.index("so." + effect.removeprefix("safe_")) for effect in EFFECTS)
_PREPARES, _SO_FROM_WASTE, _SO_MOVES, _SHIFTS = keys("prepares so.from_waste so.moves shifts")
_FROM_WASTE, _UNCOVERS = keys("from_waste uncovers")
_PUT, _PUT_WASTE, _PUT_GAP, _PUT_HOME, _PUT_SUIT = keys("put put.waste put.gap put.home put.suit")
_DRAW, _DEAL, _ONLY_MOVE, _BEST_MOVE = keys("draw deal stock.only stock.best")
_DRAW_TO, _DRAW_ROUND, _REDEAL, _REDEAL_ALONE = keys("draw_to draw_round redeal redeal.alone")
_FITS_HOME, _FITS_HOST, _FITS_GAP = keys("fits.home fits.host fits.gap")


@compiled
def explain_plan(context: Packed, plan: Packed, options: Packed) -> Explanation:
    """`plan` has its steps, and `options` a step for each move that is legal before it."""
    first = plan[0]
    if uses_stock(first):
        return _explain_draws(context, plan, len(options) == 1)
    action = _action(first)
    if first.source < WASTE and first.target != HOME and not (first.host or first.after.sizes[first.source]):
        # A whole column goes to a gap. Whatever uses the new gap could have used the old one.
        return _SHIFTS, action, (_SHIFTS, 0, 0, 0)
    _mark_enabled(plan)
    for lowest, end in _TIERS:
        for effect in range(lowest, end):
            if first.effects >> effect & 1:
                return effect, action, _purpose(effect, effect, first)
        for step in plan:
            for effect in range(lowest, end):
                if step.is_enabled and step.effects >> effect & 1 and _is_gain(effect, step, first, options):
                    return _PREPARES, action, _purpose(_SO_EFFECT[effect], effect, step)
    for key in (_SO_FROM_WASTE, _SO_MOVES):
        for step in plan:
            is_another_card = step.card != first.card and step.target != HOME
            if step.is_enabled and is_another_card and (key == _SO_MOVES or step.source == WASTE):
                return _PREPARES, action, (key, step.card, 0, step.target)
    key = _FROM_WASTE if first.source == WASTE else _UNCOVERS
    return key, action, (key, first.uncovered * (key == _UNCOVERS), 0, 0)


@compiled
def _action(step: Packed) -> Clause:
    if step.target == HOME:
        return _PUT_SUIT if step.effects >> codes.COLLECTS & 1 else _PUT_HOME, step.card, 0, step.source
    return (
        _PUT_GAP if not step.host else _PUT_WASTE if step.source == WASTE else _PUT,
        step.card,
        step.host,
        step.target,
    )


@compiled
def _explain_draws(context: Packed, plan: Packed, is_only_move: bool) -> Explanation:
    key = _DRAW_TO
    for place, step in enumerate(plan):
        if step.move == REDEAL:
            key = (_DRAW_ROUND if place else _REDEAL) if key == _DRAW_TO else key
        elif step.source == WASTE:
            fit = _FITS_HOME if step.target == HOME else _FITS_HOST if step.host else _FITS_GAP
            return _REDEAL if key == _REDEAL else _DRAW_TO, (key, step.card, 0, 0), (fit, 0, step.host, step.target)
    reason = _REDEAL if key == _REDEAL else _DEAL if deals_a_row(context, plan[0].before) else _DRAW
    why = _ONLY_MOVE if is_only_move else _BEST_MOVE
    return reason, (_REDEAL_ALONE if reason == _REDEAL else reason, 0, 0, 0), (why, 0, 0, 0)


@compiled
def _mark_enabled(steps: Packed) -> None:
    """Marks the later moves that the first makes possible: each uses a pile that it, or a marked move, changed."""
    piles = sent_home = 0
    for place, step in enumerate(steps):
        step.is_enabled = False
        if uses_stock(step):
            piles &= ~(1 << WASTE)
            continue
        used, goes_home = (1 << step.source | 1 << step.target) & ~(1 << HOME), (step.target == HOME) << step.card
        step.is_enabled = used & piles != 0 or goes_home >> ONE_RANK & sent_home != 0
        if step.is_enabled or not place:
            piles, sent_home = piles | used, sent_home | goes_home


@compiled
def _purpose(key: int, effect: int, step: Packed) -> Clause:
    if effect == codes.COLLECTS:
        return key, SUITS * KING + suit_of(step.card), SUITS * ACE + suit_of(step.card), 0
    return key, step.card, step.host, step.target if effect == codes.FILLS_GAP else step.source


@compiled
def _is_gain(effect: int, step: Packed, first: Packed, options: Packed) -> bool:
    """It is no gain if a later move could be had at once, or only puts back what the plan disturbed."""
    for option in options:
        is_same_goal = option.source == step.source and (option.card == step.card or effect == codes.EMPTIES)
        if is_same_goal and option.effects >> effect & 1:
            return False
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
