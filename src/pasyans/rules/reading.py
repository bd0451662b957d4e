"""From the bytes of a file or a request to JSON values and records."""

import codecs
import json
import math
import re
from typing import Any

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.record import Record

_DEEPEST_NESTING = 32
_LONGEST_INTEGER = 100
_SPACE = re.compile(r"\s*")


def read_records(content: bytes | str) -> list[Record | PasyansError]:
    """Reads one record, a list of them, or one a line. A bad record leaves its error in its place."""
    try:
        values = _file_values(_decode(content))
    except PasyansError as error:
        return [error]
    return [value if isinstance(value, PasyansError) else _record_or_error(value) for value in values]


def read_json(content: bytes) -> object:
    """Reads exactly one JSON value."""
    values = _values(_decode(content))
    if len(values) != 1:
        raise PasyansError("bad_record", "not_one_value")
    return values[0]


def _record_or_error(value: object) -> Record | PasyansError:
    try:
        return Record.from_json(value)
    except PasyansError as error:
        return error


def _decode(content: bytes | str) -> str:
    if isinstance(content, str):
        return content
    try:
        return content.decode("utf-16" if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError:
        raise PasyansError("bad_record", "not_text") from None


def _file_values(text: str) -> list[object]:
    try:
        values = _values(text)
    except PasyansError:
        values = _line_values(text)
        # Unless some line is a record by itself, this is one broken document, and that is the error to report.
        if text.lstrip().startswith("[") or not any(isinstance(value, dict) and "game" in value for value in values):
            raise
    values = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if not values:
        raise PasyansError("bad_record", "no_records")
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
    values, end = [], 0
    while (start := _skip_space(text, end)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            raise PasyansError("bad_record", "not_json", line=line, column=error.colno) from None
        except RecursionError:
            raise _too_deep() from None
        _check_nesting(value)
        values.append(value)
    return values


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(_DEEPEST_NESTING + 1):
        containers = [
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        ]
        if not containers:
            return
        level = [item for container in containers for item in container]
    raise _too_deep()


def _too_deep() -> PasyansError:
    return PasyansError("bad_record", "too_deep", limit=_DEEPEST_NESTING)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is refused, since one of its values would be dropped in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise PasyansError("bad_record", "repeated_key", value=quote(key))
        found[key] = value
    return found


def _integer(written: str) -> int:
    if len(written) > _LONGEST_INTEGER:
        raise PasyansError("bad_record", "number_out_of_range", value=quote(written))
    return int(written)


def _fraction(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise PasyansError("bad_record", "number_out_of_range", value=quote(written))
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_fraction, parse_constant=_fraction
)
