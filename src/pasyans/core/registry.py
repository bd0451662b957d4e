"""The games by name. `pasyans.games` fills the registry, with the built-in games and the installed plug-ins."""

import inspect
import re
from functools import cache
from pathlib import Path
from typing import TypeVar

from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.position import Rules
from pasyans.core.spelling import fold, normalize_keys
from pasyans.texts import LANGUAGES, add_game_texts, read_game_texts

_Game = TypeVar("_Game", bound=type[Rules])

GAMES: dict[str, type[Rules]] = {}

# What a person may call a game: its name, or its title in any language.
_TITLES: list[str] = []
_GAMES_BY_WORDS: dict[tuple[str, ...], str] = {}


def register(game: _Game) -> _Game:
    """Adds a game with its texts, or raises an error and adds nothing. It can decorate the game's class."""
    if not re.fullmatch("[a-z][a-z0-9_]*", game.game):
        raise ValueError(f"a game's name is made of small Latin letters, digits and _, unlike {game.game!r}")
    if inspect.isabstract(game):
        raise TypeError(f"{game.__name__} lacks {', '.join(sorted(game.__abstractmethods__))}")
    folders = [_folder(game), *(_folder(base) for base in game.__mro__ if base in GAMES.values())]
    texts = {language: read_game_texts(folders, language) for language in LANGUAGES}
    needed = ["name", *(f"help.{option}" for option in game.CHOICES)]
    for language in LANGUAGES:
        if missing := [key for key in needed if key not in texts[language]]:
            raise ValueError(f"texts/{language}.json lacks {', '.join(missing)}")
    titles = [game.game, *(own["name"].lower() for own in texts.values())]
    for title in titles:
        if owner := find_game(title):
            raise ValueError(f"the name {title!r} is taken by the game {owner}")
    GAMES[game.game] = game
    _TITLES.extend(titles)
    _GAMES_BY_WORDS.update({_words(title): game.game for title in titles})
    add_game_texts(game.game, texts)
    return game


def folder_of(game: str) -> Path:
    """It holds `texts/` and `page/`, and may hold `engine/` and `deals/`."""
    return _folder(GAMES[game])


@cache
def has_engine(game: str) -> bool:
    """Whether the game has a solver and a coach. A game that extends another does not inherit them."""
    return (folder_of(game) / "engine").is_dir()


def require_engine(game: str) -> None:
    if not has_engine(game):
        raise PasyansError("no_solver", "no_engine", game=game)


def has_deal_lists(game: str) -> bool:
    return (folder_of(game) / "deals").is_dir()


def _folder(game: type[Rules]) -> Path:
    return Path(inspect.getfile(game)).parent


def find_game(name: object) -> str | None:
    """The key in `GAMES` for that key, or for a game's title in any language."""
    if not isinstance(name, str):
        return None
    return name if name in GAMES else _GAMES_BY_WORDS.get(_words(name))


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall("[^-_ «»“”„\"']+", fold(name)))


def parse_rules(name: object, options: object) -> Rules:
    if not (game := find_game(name)):
        raise unknown_name("bad_record", "unknown_game", name, GAMES, _TITLES)
    if not isinstance(options, dict):
        raise PasyansError("bad_rules", "not_an_object", key="rules", value=quote(options))
    choices = GAMES[game].CHOICES
    if not options.keys() <= choices.keys():
        options = normalize_keys(options, "bad_rules")
    for option in options:
        if option not in choices:
            if owners := games_with_option(option):
                raise PasyansError("bad_rules", "option_of_another_game", option=option, owner=owners[0], game=game)
            raise unknown_name("bad_rules", "unknown_option", option, choices)
    return GAMES[game](**options)


def games_with_option(option: str) -> list[str]:
    return [name for name, game in GAMES.items() if option in game.CHOICES]
