"""From the bytes of a file or a request to JSON values and records.

A fault inside well-formed JSON is left in the value's place as a `PasyansError`, so that it spoils one record alone.
"""

import codecs
import json
import math
import re
from collections import Counter
from typing import Any

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.record import Record

_DEEPEST_NESTING = 32
_LONGEST_INTEGER = 100
_SPACE = re.compile(r"\s*")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_LIST_OVER_LINES = re.compile(r"\s*\[(.*,)?[ \t\r]*\n")


def read_records(content: bytes | str) -> list[Record | PasyansError]:
    """Reads one record, a list of them, or one a line. A bad record leaves its error in its place."""
    try:
        values = _file_values(_decode(content)) or [[]]
    except PasyansError as error:
        return [error]
    nothing = [PasyansError("bad_record", "no_records")]
    return [_record(item) for value in values for item in (value or nothing if isinstance(value, list) else [value])]


def read_json(content: bytes) -> object:
    """Reads exactly one JSON value."""
    values = _values(_decode(content))
    if len(values) != 1:
        raise PasyansError("bad_record", "not_one_value")
    return _sound(values[0])


def _record(value: object) -> Record | PasyansError:
    try:
        return Record.from_json(_sound(value))
    except PasyansError as error:
        return error


def _decode(content: bytes | str) -> str:
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    if content[:2] not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return content.decode("utf-8-sig", "surrogateescape")
    try:
        return content.decode("utf-16")
    except UnicodeDecodeError:
        raise PasyansError("bad_record", "not_text", line=1) from None


def _file_values(text: str) -> list[object]:
    try:
        return _values(text)
    except PasyansError:
        values = _line_values(text)
        # Unless some line is a record by itself, this is one broken document, and that is the error to report.
        if _LIST_OVER_LINES.match(text) or not any(isinstance(value, dict) and "game" in value for value in values):
            raise
        return values


def _line_values(text: str) -> list[object]:
    values: list[object] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            values += _values(line, number)
        except PasyansError as error:
            values.append(error)
    return values


def _values(text: str, first_line: int = 1) -> list[object]:
    if byte := _UNDECODED_BYTE.search(text):
        raise PasyansError("bad_record", "not_text", line=first_line + text.count("\n", 0, byte.start()))
    values, end = [], 0
    while (start := _skip_space(text, end)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            raise PasyansError("bad_record", "not_json", line=line, column=error.colno) from None
        except RecursionError:
            raise _too_deep() from None
        values.append(value)
    return values


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _sound(value: object) -> object:
    """The value, unless it holds an error or is nested too deeply."""
    level = [value]
    for _ in range(_DEEPEST_NESTING + 1):
        deeper: list[object] = []
        for item in level:
            if isinstance(item, PasyansError):
                raise item
            if isinstance(item, dict | list):
                deeper += item.values() if isinstance(item, dict) else item
        if not deeper:
            return value
        level = deeper
    raise _too_deep()


def _too_deep() -> PasyansError:
    return PasyansError("bad_record", "too_deep", limit=_DEEPEST_NESTING)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | PasyansError:
    """A repeated key is refused, since one of its values would be dropped in silence."""
    if len(found := dict(pairs)) == len(pairs):
        return found
    ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
    return PasyansError("bad_record", "repeated_key", value=quote(repeated))


def _integer(written: str) -> int | PasyansError:
    return int(written) if len(written) <= _LONGEST_INTEGER else _out_of_range(written)


def _fraction(written: str) -> float | PasyansError:
    return number if math.isfinite(number := float(written)) else _out_of_range(written)


def _out_of_range(written: str) -> PasyansError:
    return PasyansError("bad_record", "number_out_of_range", value=quote(written))


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_fraction, parse_constant=_fraction
)
