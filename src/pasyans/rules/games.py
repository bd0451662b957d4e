"""The games by name. A new game is added here, and the store, server and history need no edit."""

from itertools import product

from pasyans.rules.errors import PasyansError, quote, unknown_name
from pasyans.rules.fate import Fate
from pasyans.rules.harp import Harp
from pasyans.rules.position import Position, Rules
from pasyans.rules.shuffle import parse_number

GAMES: dict[str, type[Rules]] = {Harp.game: Harp, Fate.game: Fate}


def parse_rules(game: object, options: object) -> Rules:
    if not isinstance(game, str) or game not in GAMES:
        raise unknown_name("bad_record", "unknown_game", game, GAMES)
    if not isinstance(options, dict):
        raise PasyansError("bad_rules", "not_an_object", key="rules", value=quote(options))
    for option in options:
        owner = next((name for name, kind in GAMES.items() if option in kind.CHOICES), None)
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
