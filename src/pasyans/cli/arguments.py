"""Puts together again what the shell split because it was typed without quotes."""

import re
from itertools import takewhile

from pasyans.cli.flags import UsageError
from pasyans.cli.output import say
from pasyans.core.registry import find_game

_MOST_WORDS_IN_A_NAME = 3
_NUMBER_SIGN = re.compile("[#№][0-9]*")


def rejoined(arguments: list[str]) -> list[str]:
    """`перст судьбы № 12 345` is a game and a number. With no sign, `12 345` could be two numbers."""
    joined: list[str] = []
    rest = arguments
    while rest:
        words = _name(rest) or _signed_number(rest) or rest[:1]
        joined.append(" ".join(words))
        rest = rest[len(words) :]
        if len(_digits(rest[:2])) == 2 and find_game(joined[-1]):
            groups = _digits(rest)
            raise UsageError(say("cli.split_number", groups=" ".join(groups), number="".join(groups)))
    return joined


def _name(arguments: list[str]) -> list[str]:
    # A lone dash means standard input, and is no part of a name.
    words = list(takewhile(lambda word: any(map(str.isalpha, word)), arguments[:_MOST_WORDS_IN_A_NAME]))
    return next((words[:size] for size in range(2, len(words) + 1) if find_game(" ".join(words[:size]))), [])


def _signed_number(arguments: list[str]) -> list[str]:
    return [arguments[0], *_digits(arguments[1:])] if _NUMBER_SIGN.fullmatch(arguments[0]) else []


def _digits(arguments: list[str]) -> list[str]:
    return list(takewhile(str.isdecimal, arguments))
