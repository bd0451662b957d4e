"""Tells a damaged record from a file that never was one, for which advice on quotes and keys would be of no use."""

import re

from pasyans.core.errors import PasyansError
from pasyans.core.record import KEYS
from pasyans.core.registry import find_game

_LONGEST_NAME = 40
# An editor may have changed the quotes, and a person may have left them out.
_QUOTE = r"""[\\"'“”„«»‘’]{0,2}"""
_COLON = rf"{_QUOTE}\s{{0,9}}:\s{{0,9}}{_QUOTE}"
_BEGINS_AS_A_RECORD = re.compile(rf"[\s\[\ufeff]*\{{\s*{_QUOTE}({'|'.join(KEYS)}){_COLON}", re.IGNORECASE)
_NAMED_GAME = re.compile(rf"\bgame{_COLON}(\w[\w -]{{0,{_LONGEST_NAME}}})", re.IGNORECASE)


def foreign_file() -> PasyansError:
    return PasyansError("bad_record", "foreign_file")


def text_resembles_a_record(opening: str) -> bool:
    """For the start of a file that is not JSON."""
    return bool(_BEGINS_AS_A_RECORD.match(opening)) or any(map(find_game, _NAMED_GAME.findall(opening)))


def value_resembles_a_record(value: object) -> bool:
    """It names one of the games, or half of its keys are a record's. An error in its place leaves no way to tell."""
    if not isinstance(value, dict):
        return isinstance(value, PasyansError)
    known = sum(key.strip().lower() in KEYS for key in value)
    names = (name for name in value.values() if isinstance(name, str) and len(name) <= _LONGEST_NAME)
    return 2 * known >= len(value) > 0 or any(map(find_game, names))
