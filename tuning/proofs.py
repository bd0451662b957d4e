"""Finds winnable deals. Budgets are in states, so every machine finds the same ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import count, islice

from pasyans import VARIANTS, Harp, Position, Rules, deal, solve

# With no redeal few deals are won at any budget, and many short searches find more than a few long ones.
STATES, STATES_WITH_NO_REDEAL = 150_000, 80_000
DEFAULT_SIZE, VARIANT_SIZE, NO_REDEAL_SIZE = 1000, 400, 100

# Lower numbers are for published figures, and those from a million for training.
FIRST_NUMBER, NUMBERS_FOR_A_VARIANT = 200_001, 10_000
FIRST_DAILY_NUMBER = {"harp": 700_001, "fate": 800_001}


def winning_line(rules: Rules, number: int) -> tuple[str, ...] | None:
    """One that has been replayed to a win under these rules, if the budget finds it."""
    line = _search(_searched_as(rules), number)
    return line if reduce(Position.play, line, deal(rules, number)).status == "won" else None


def catalogue_of(rules: Rules) -> list[int]:
    """Each variant has numbers of its own, so that a change of rules brings new cards."""
    size = DEFAULT_SIZE if rules.is_default else NO_REDEAL_SIZE if _has_no_redeal(rules) else VARIANT_SIZE
    first = FIRST_NUMBER + NUMBERS_FOR_A_VARIANT * VARIANTS.index(_searched_as(rules))
    return list(islice(winnable_from(rules, first), size))


def winnable_from(rules: Rules, first: int) -> Iterator[int]:
    return (number for number in count(first) if winning_line(rules, number))


def _has_no_redeal(rules: Rules) -> bool:
    return isinstance(rules, Harp) and not rules.redeals


def _searched_as(rules: Rules) -> Rules:
    """Wins with no redeal take long to find, and one that moves only a king's groups is a win in both variants."""
    return replace(rules, groups="king") if _has_no_redeal(rules) else rules


@cache
def _search(rules: Rules, number: int) -> tuple[str, ...]:
    return solve(deal(rules, number), states=STATES_WITH_NO_REDEAL if _has_no_redeal(rules) else STATES).moves
