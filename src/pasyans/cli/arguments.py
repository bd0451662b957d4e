"""Rejoins a game's title or a deal number that the shell split, because it was typed without quotes."""

import re
from itertools import takewhile

from pasyans.cli.flags import UsageError
from pasyans.cli.output import tr
from pasyans.core.registry import find_game

_MAX_WORDS_IN_A_NAME = 3
_NUMBER_SIGN = re.compile("[#№][0-9]*")


def rejoin_unquoted(arguments: list[str]) -> list[str]:
    """`GAME № 12 345` is a game and one number. With no sign, `12 345` could be two numbers."""
    joined: list[str] = []
    rest = arguments
    while rest:
        words = _leading_title(rest) or _leading_signed_number(rest) or rest[:1]
        joined.append(" ".join(words))
        rest = rest[len(words) :]
        if len(_leading_digits(rest[:2])) == 2 and find_game(joined[-1]):
            groups = _leading_digits(rest)
            raise UsageError(tr("cli.split_number", groups=" ".join(groups), number="".join(groups)))
    return joined


def _leading_title(arguments: list[str]) -> list[str]:
    # A lone dash means standard input, and is no part of a name.
    words = list(takewhile(lambda word: any(map(str.isalpha, word)), arguments[:_MAX_WORDS_IN_A_NAME]))
    return next((words[:size] for size in range(2, len(words) + 1) if find_game(" ".join(words[:size]))), [])


def _leading_signed_number(arguments: list[str]) -> list[str]:
    return [arguments[0], *_leading_digits(arguments[1:])] if _NUMBER_SIGN.fullmatch(arguments[0]) else []


def _leading_digits(arguments: list[str]) -> list[str]:
    return list(takewhile(str.isdecimal, arguments))
