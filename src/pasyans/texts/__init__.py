"""Everything a player reads. The page is sent the same texts.

Shared texts have a folder for each language here, with a file for each subject. A game has its own file for each
language, whose key `about` becomes `game.NAME.about` in the catalogue, and whose `name` becomes `game.NAME`.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

Texts: TypeAlias = dict[str, Any]  # A text with a count is an object, with a form for each plural.

LANGUAGES = ("en", "ru")
FOLDER = Path(__file__).parent

_GAME_TEXTS: dict[str, dict[str, Texts]] = {}  # By game, then by language.


def read_game_texts(folders: list[Path], language: str) -> Texts:
    """The first folder is the game's own. The others are those of the games that it extends, the nearest first."""
    own: Texts = json.loads((folders[0] / "texts" / f"{language}.json").read_bytes())
    inherited = read_game_texts(folders[1:], language) if folders[1:] else {}
    return {key: entry for key, entry in inherited.items() if not key.startswith("+")} | own


def add_game_texts(game: str, by_language: dict[str, Texts]) -> None:
    _GAME_TEXTS[game] = by_language
    catalogue.cache_clear()


@cache
def catalogue(language: str) -> Texts:
    files = sorted((FOLDER / language).glob("*.json"))
    texts = {key: entry for file in files for key, entry in json.loads(file.read_bytes()).items()}
    # A text that says "both games" has `.two` after its key, and a general wording for when there are more.
    for_two = {key.removesuffix(".two"): texts.pop(key) for key in list(texts) if key.endswith(".two")}
    if len(_GAME_TEXTS) == 2:
        texts |= for_two
    for game, by_language in _GAME_TEXTS.items():
        for key, entry in by_language[language].items():
            if key.startswith("+"):  # A sentence that the game adds to a shared text.
                texts[key[1:]] = f"{texts.get(key[1:], '')} {entry}".lstrip()
            else:
                texts[f"game.{game}" if key == "name" else f"game.{game}.{key}"] = entry
    return texts


def text(language: str, key: str, /, **values: object) -> str:
    """If `game` is among the values, that game's own text comes before the shared one."""
    texts = catalogue(language if language in LANGUAGES else "en")
    return str(texts.get(f"game.{values.get('game')}.{key}") or texts[key]).format(**values)


def join_words(language: str, conjunction: Literal["and", "or"], words: list[str]) -> str:
    *others, last = words
    return text(language, f"help.{conjunction}", others=", ".join(others), last=last) if others else last


def list_titles(language: str, games: Iterable[str]) -> str:
    titles = [text(language, "help.title", title=text(language, f"game.{game}")) for game in games]
    return join_words(language, "and", titles)
