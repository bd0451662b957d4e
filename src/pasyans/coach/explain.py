"""Says why a plan begins as it does: by what its first move does, or else by the later move that needs it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pasyans.coach.advice import Clause, Hint
from pasyans.rules.cards import RANK, SUITS, Card, Cards, follows_in_suit, is_red
from pasyans.rules.fate import Fate
from pasyans.rules.notation import DRAW, HOME, REDEAL, WASTE, Move, parse_move
from pasyans.rules.position import Position

# What a move may do, the most telling first.
_DECISIVE = ("wins", "collects", "turns_up")
_USEFUL = ("fills_gap", "empties", "joins_suit", "safe_home", "home")


class _Step(NamedTuple):
    before: Position
    move: Move
    after: Position

    @property
    def pile(self) -> Cards:
        return self.before.waste if self.move.source == WASTE else self.before.columns[self.move.source].up

    @property
    def card(self) -> Card:
        return self.pile[-self.move.size]

    @property
    def uncovered(self) -> Card:
        """Empty unless it has been seen."""
        return "".join(self.pile[: -self.move.size][-1:])

    @property
    def host(self) -> Card:
        return "" if self.move.target == HOME else "".join(self.before.columns[self.move.target].up[-1:])


def explain(position: Position, plan: list[str]) -> Hint:
    """An empty plan is a draw of unseen cards."""
    if not plan:
        reason = "deal" if isinstance(position.rules, Fate) else "draw"
        return Hint(str(DRAW), reason, (Clause(f"{reason}.only" if len(position.legal()) == 1 else f"{reason}.best"),))
    steps = list(_steps(position, plan))
    if steps[0].move in (DRAW, REDEAL):
        return _explain_draws(steps)
    first, served = steps[0], list(_served(steps))
    for kinds in (_DECISIVE, _USEFUL):
        if effect := next((effect for effect in _effects(first) if effect.key in kinds), None):
            goes_home = first.move.target == HOME and effect.key in ("turns_up", "empties")
            return Hint(plan[0], effect.key, (effect._replace(key=f"{effect.key}.home") if goes_home else effect,))
        goals = (goal for step in served for goal in _effects(step) if goal.key in kinds and _is_gain(goal, first))
        if goal := next(goals, None):
            return _prepares(first, served[0], goal)
    if others := [step for step in served if step.card != first.card]:
        step = next((step for step in others if step.move.source == WASTE), others[0])
        key = "from_waste" if step.move.source == WASTE else "moves"
        return _prepares(first, served[0], Clause(key, step.card, column=step.move.target))
    plain = _plain_effect(first)
    return Hint(plan[0], plain.key.partition(".")[0], (plain,))


def _steps(position: Position, plan: list[str]) -> Iterator[_Step]:
    for move in plan:
        step = _Step(position, parse_move(move), position.play(move))
        position = step.after
        yield step


def _explain_draws(steps: list[_Step]) -> Hint:
    place, wanted = next((place, step) for place, step in enumerate(steps) if step.move not in (DRAW, REDEAL))
    redeals = [step.move == REDEAL for step in steps[:place]]
    way = "redeal" if redeals[0] else "draw_round" if any(redeals) else "draw_to"
    fit = "home" if wanted.move.target == HOME else "host" if wanted.host else "gap"
    clauses = Clause(way, wanted.card), Clause(f"fits.{fit}", other=wanted.host, column=wanted.move.target)
    return Hint(str(steps[0].move), "redeal" if redeals[0] else "draw_to", clauses)


def _served(steps: list[_Step]) -> Iterator[_Step]:
    """The later moves that use a pile as the first left it, or as one of these did."""
    changed: set[object] = set()
    for step in steps:
        if step.move in (DRAW, REDEAL):
            changed.discard(WASTE)
            continue
        needs: set[object] = {step.move.source, step.move.target}
        leaves = needs.copy()
        if step.move.target == HOME:
            needs ^= {HOME, (step.card[1], RANK[step.card] - 1)}
            leaves ^= {HOME, (step.card[1], RANK[step.card])}
        if needs & changed:
            yield step
        if needs & changed or step is steps[0]:
            changed |= leaves


def _is_gain(goal: Clause, first: _Step) -> bool:
    """A later move may only put back what the plan itself has disturbed, or take the first card further."""
    start = first.before
    if goal.key in ("home", "safe_home"):
        return goal.card != first.card
    if goal.key in ("empties", "fills_gap"):
        return bool(start.columns[goal.column].up) == (goal.key == "empties")
    return goal.key != "joins_suit" or not any((goal.other, goal.card) in pairwise(up) for _, up in start.columns)


def _effects(step: _Step) -> Iterator[Clause]:
    before, (source, target, _), after = step
    is_fate = isinstance(before.rules, Fate)
    if after.status == "won":
        yield Clause("wins")
    if is_fate and after.home > before.home:
        king = str(after.foundations[-1])
        yield Clause("collects", king, f"A{king[1]}")
    if source >= 0 and after.columns[source].down != before.columns[source].down:
        yield Clause("turns_up", step.card, column=source)
    if is_fate and before.stock and "d" not in before.legal() and step.uncovered and not step.host:
        yield Clause("fills_gap", column=target)
    if source >= 0 and not after.columns[source].up and (step.host or target == HOME):
        yield Clause("empties", step.card, column=source)
    if is_fate and _is_in_suit(step.host, step.card) and not _is_in_suit(step.uncovered, step.card):
        yield Clause("joins_suit", step.card, step.host)
    if target == HOME and not is_fate:
        yield Clause("safe_home" if _is_safe(before, step.card) else "home", step.card)


def _is_in_suit(host: Card, card: Card) -> bool:
    return bool(host) and follows_in_suit(host, card)


def _is_safe(position: Position, card: Card) -> bool:
    suits = sorted(2 * SUITS)
    return all(
        RANK.get(top or "", 0) >= RANK[card] - 1
        for suit, top in zip(suits, position.foundations, strict=True)
        if suit == card[1] or is_red(f"A{suit}") != is_red(card)
    )


def _prepares(first: _Step, second: _Step, goal: Clause) -> Hint:
    source, target, _ = first.move
    if source in second.move[:2] and source != WASTE:
        means = Clause("by.freeing", first.uncovered) if first.uncovered else Clause("by.emptying", column=source)
    elif target == HOME:
        means = Clause("by.sending_home", first.card)
    elif source == second.move.source:
        means = Clause("by.taking", first.card)
    else:
        means = Clause("by.putting" if first.host else "by.parking", first.card, first.host, target)
    key = "home" if goal.key == "safe_home" else goal.key
    return Hint(str(first.move), "prepares", (means, goal._replace(key=f"so.{key}")))


def _plain_effect(step: _Step) -> Clause:
    if step.move.source == WASTE:
        return Clause("from_waste" if step.host else "from_waste.gap", step.card, step.host, step.move.target)
    if step.uncovered:
        return Clause("uncovers" if step.host else "uncovers.gap", step.card, step.uncovered, step.move.target)
    return Clause("shifts", step.card, column=step.move.target)
