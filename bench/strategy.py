"""The coach's habits, counted by the plain rules. The help's tips rest on them.

Only positions with face-down cards count: after those, the order of moves seldom matters.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeAlias

from pasyans import Fate, Harp, Position, Rules, coach, deal
from pasyans.core.cards import KING, RANK, SUITS, Card, follows_in_other_colour, follows_in_suit, is_red
from pasyans.core.notation import DRAW, HOME, REDEAL, WASTE, Move, parse_move
from pasyans.core.position import Column

# A choice that the coach had, and whether it did as the words say.
Choices: TypeAlias = Iterator[tuple[str, bool]]


class Step(NamedTuple):
    position: Position
    move: Move
    legal: list[Move]

    def card(self, move: Move) -> Card:
        return self.position.waste[-1] if move.source == WASTE else self.source(move).up[-move.size]

    def source(self, move: Move) -> Column:
        return self.position.columns[move.source]

    def target(self, move: Move) -> Column:
        return self.position.columns[move.target]

    def builds(self, move: Move) -> bool:
        return move.target >= 0 and bool(self.target(move).up)

    def builds_in_suit(self, move: Move) -> bool:
        return self.builds(move) and follows_in_suit(self.target(move).up[-1], self.card(move))

    def adds_to_sequence(self, move: Move) -> bool:
        """Whether it builds with cards that do not already lie on the rank above."""
        if not self.builds(move):
            return False
        return self.takes_all_face_up(move) or RANK[self.source(move).up[-move.size - 1]] != RANK[self.card(move)] + 1

    def fills_gap(self, move: Move) -> bool:
        return move.target >= 0 and not self.target(move).up

    def takes_all_face_up(self, move: Move) -> bool:
        return move.source >= 0 and move.size == len(self.source(move).up)

    def turns_up(self, move: Move) -> bool:
        return self.takes_all_face_up(move) and bool(self.source(move).down)

    def empties(self, move: Move) -> bool:
        return self.takes_all_face_up(move) and not self.source(move).down and not self.fills_gap(move)

    @property
    def uses_stock(self) -> bool:
        return self.move in (DRAW, REDEAL)

    @property
    def has_hidden_cards(self) -> bool:
        return any(column.down for column in self.position.columns)

    @property
    def has_gap(self) -> bool:
        return not all(column.up for column in self.position.columns)


def _coachs_steps(position: Position) -> Iterator[Step]:
    for advice, after in coach.follow(position):
        if advice.move:
            yield Step(position, parse_move(advice.move), list(position.rules.moves(position)))
        position = after


def _harp(steps: list[Step]) -> Choices:
    steps = [step for step in steps if step.has_hidden_cards]
    yield from _harp_first_chances(steps)
    for step in steps:
        yield from _harp_waste(step)
        hidden = {len(step.source(move).down) for move in step.legal if step.turns_up(move)}
        if step.turns_up(step.move) and len(hidden) > 1:
            yield "Given a choice, it digs where most are hidden", len(step.source(step.move).down) == max(hidden)
            yield "Given a choice, it digs where fewest are hidden", len(step.source(step.move).down) == min(hidden)
        if step.move == REDEAL:
            yield "It redeals though it could turn up a card", any(map(step.turns_up, step.legal))


def _harp_first_chances(steps: list[Step]) -> Choices:
    """A move that is put off stays on offer for many draws, so only its first chance counts."""
    counted = set()
    for step in steps:
        for move in step.legal:
            if move.source < 0 or not (step.uses_stock or move == step.move):
                continue
            chances = {
                "It turns up a card before it draws": step.turns_up(move),
                "It empties a column before it draws": step.empties(move),
                "A gap takes a king that hides a card": step.turns_up(move) and step.fills_gap(move),
                "An unsafe card goes home, though it turns up nothing": (
                    move.target == HOME and not step.turns_up(move) and not _is_safe(step.position, step.card(move))
                ),
            }
            for words, is_offered in chances.items():
                if is_offered and (words, step.source(move)) not in counted:
                    counted.add((words, step.source(move)))
                    yield words, not step.uses_stock


def _harp_waste(step: Step) -> Choices:
    offers = [move for move in step.legal if move.source == WASTE and move.target >= 0]
    if not offers or not (step.uses_stock or step.move in offers):
        return
    is_played, targets = step.move in offers, [step.target(move) for move in offers]
    if not targets[0].up:
        yield "A gap takes a king from the waste", is_played
    elif any(not down and RANK[up[0]] == KING for down, up in targets):
        yield "A waste card goes on a column that starts with a king", is_played
    elif all(down for down, _ in targets):
        card, columns = step.position.waste[-1], step.position.columns
        frees = any(len(up) == 1 and follows_in_other_colour(card, up[0]) for _, up in columns)
        yield f"A waste card goes over face-down ones, {'with a' if frees else 'with no'} lone card to take", is_played
        which = "before the last pass" if step.position.redeals_left else "in the last pass"
        yield f"A waste card goes over face-down ones, {which}", is_played


def _is_safe(position: Position, card: Card) -> bool:
    suits = [suit for suit in SUITS if suit == card[1] or is_red(card[0] + suit) != is_red(card)]
    tops = [top for top, suit in zip(position.foundations, sorted(2 * SUITS), strict=True) if suit in suits]
    return all((RANK[top] if top else 0) >= RANK[card] - 1 for top in tops)


def _fate(steps: list[Step]) -> Choices:
    had_gap = False
    for index, step in enumerate(steps):
        if not step.has_hidden_cards:
            return
        had_gap |= step.has_gap
        if step.uses_stock:
            yield "It deals though it could turn up a card", any(map(step.turns_up, step.legal))
            yield "It deals though it could build in suit", any(map(step.builds_in_suit, step.legal))
            yield "It deals though it could build, in suit or not", any(map(step.adds_to_sequence, step.legal))
            if had_gap:
                yield "It had a gap, and has filled it by the deal", not step.has_gap
            had_gap = False
        elif step.builds(step.move):
            yield from _fate_building(step)
        elif step.fills_gap(step.move):
            until_deal = takewhile(lambda later: not later.uses_stock, steps[index + 1 :])
            is_freed = any(later.empties(later.move) and later.move.source == step.move.target for later in until_deal)
            yield "A gap that it fills is free again before the next deal", is_freed
            kings = [move for move in step.legal if step.fills_gap(move) and RANK[step.card(move)] == KING]
            if not is_freed and any(step.turns_up(move) or not step.takes_all_face_up(move) for move in kings):
                yield "A gap filled for good takes a king, if one covers a card", step.move in kings


def _fate_building(step: Step) -> Choices:
    made, is_in_suit = step.move, step.builds_in_suit(step.move)
    builds = list(filter(step.builds, step.legal))
    if len({step.builds_in_suit(move) for move in builds if step.card(move) == step.card(made)}) > 1:
        yield "A card that fits its own suit and another goes on its own", is_in_suit
    if not step.turns_up(made):
        return
    turning = list(filter(step.turns_up, builds))
    if len(set(map(step.builds_in_suit, turning))) > 1:
        yield "Of the moves that turn up a card, one in suit is first", is_in_suit
    ranks = {RANK[step.card(move)] for move in turning if not step.builds_in_suit(move)}
    if not is_in_suit and len(ranks) > 1:
        yield "Of those off suit, the highest card is first", RANK[step.card(made)] == max(ranks)
        yield "Of those off suit, the lowest card is first", RANK[step.card(made)] == min(ranks)


def _report(name: str, rules: Rules, deals: int, choices: Callable[[list[Step]], Choices]) -> None:
    games = (list(_coachs_steps(deal(rules, number))) for number in range(1, deals + 1))
    counts = Counter(choice for steps in games for choice in choices(steps))
    print(f"\n{name}, the coach's habits in {deals} games")
    for words in sorted({words for words, _ in counts}):
        yes, total = counts[words, True], counts[words, True] + counts[words, False]
        print(f"  {words:<66}{yes / total:>5.0%} of {total:,}")


def run(_: Path) -> None:
    _report("Harp", Harp(), 60, _harp)
    _report("Finger of Fate", Fate(), 120, _fate)
