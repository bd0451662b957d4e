"""The games by name. A new game is added here, and the store, server and history need no edit."""

import re
from functools import cache
from itertools import product

from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.position import Position, Rules
from pasyans.core.shuffle import parse_number
from pasyans.core.spelling import folded, plain_keys
from pasyans.games.fate.rules import Fate
from pasyans.games.harp.rules import Harp
from pasyans.texts import LANGUAGES, text

GAMES: dict[str, type[Rules]] = {Harp.game: Harp, Fate.game: Fate}


def find_game(name: object) -> str | None:
    """The key in `GAMES` for that key, or for a game's title in any language."""
    if not isinstance(name, str):
        return None
    if name in GAMES:
        return name
    return _games_by_words().get(_words(name))


@cache
def _titles() -> dict[str, str]:
    titles = {text(language, f"game.{game}").lower(): game for game in GAMES for language in LANGUAGES}
    return titles | {game: game for game in GAMES}


@cache
def _games_by_words() -> dict[tuple[str, ...], str]:
    return {_words(title): game for title, game in _titles().items()}


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall("[^-_ «»“”„\"']+", folded(name)))


def parse_rules(name: object, options: object) -> Rules:
    if not (game := find_game(name)):
        raise unknown_name("bad_record", "unknown_game", name, GAMES, _titles())
    if not isinstance(options, dict):
        raise PasyansError("bad_rules", "not_an_object", key="rules", value=quote(options))
    if not options.keys() <= GAMES[game].CHOICES.keys():
        options = plain_keys(options, "bad_rules")
    for option in options:
        owner = next((other for other, kind in GAMES.items() if option in kind.CHOICES), None)
        if owner is None:
            raise unknown_name("bad_rules", "unknown_option", option, GAMES[game].CHOICES)
        if option not in GAMES[game].CHOICES:
            raise PasyansError("bad_rules", "option_of_another_game", option=option, owner=owner, game=game)
    return GAMES[game](**options)


def deal(rules: Rules, number: int | str) -> Position:
    """The opening position of a numbered deal."""
    return rules.opening(rules.layout(parse_number(number)))


VARIANTS: tuple[Rules, ...] = tuple(
    parse_rules(game, dict(zip(kind.CHOICES, values, strict=True)))
    for game, kind in GAMES.items()
    for values in product(*kind.CHOICES.values())
)
