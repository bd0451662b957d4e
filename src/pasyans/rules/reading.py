"""From the bytes of a file or a request to JSON values and records.

A fault inside well-formed JSON is left in the value's place as a `PasyansError`, so that it spoils one record alone.
"""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from pasyans.rules import limits
from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.record import Record
from pasyans.rules.spelling import plain_keys, repeated_key

_LONGEST_INTEGER = 100
_SPACE = re.compile(r"[\s\ufeff]*")  # Files that were joined keep their byte order marks.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\udc80-\udcff]")
_LIST_OVER_LINES = re.compile(r"\s*\[(.*,)?[ \t\r]*\n")
_GAME_KEY = re.compile("game", re.IGNORECASE)


def read_records(content: bytes | str) -> list[Record | PasyansError]:
    """Reads one record, a list of them, or one a line. A bad record leaves its error in its place."""
    try:
        items, _ = _file_items(content)
    except PasyansError as error:
        return [error]
    return [_record(item) for item in items]


def read_first_record(content: bytes) -> tuple[Record, int]:
    """With how many the file holds. The others are counted, but not dealt."""
    items, count = _file_items(content)
    return Record.from_json(_sound(next(items))), count


def read_json(content: bytes) -> object:
    """Reads exactly one JSON value. An object's own keys are spelt as a record's are; those deeper are left alone."""
    values = list(islice(_values(_decode(content)), 2))
    if len(values) != 1:
        raise PasyansError("bad_record", "not_one_value")
    value = _sound(values[0])
    return plain_keys(value) if isinstance(value, dict) else value


def _record(value: object) -> Record | PasyansError:
    try:
        return Record.from_json(_sound(value))
    except PasyansError as error:
        return _bare(error)


def _bare(error: PasyansError) -> PasyansError:
    """An error that is kept must not keep alive all that was being read."""
    error.__context__ = None
    return error.with_traceback(None)


def _decode(content: bytes | str) -> str:
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # By lines, so that one damaged line does not turn the rest of a UTF-8 file into nonsense.
        return "".join(map(_decode_line, io.BytesIO(content)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1251", "surrogateescape")


def _file_items(content: bytes | str) -> tuple[Iterator[object], int]:
    """What should be records, and how many. The text is read twice, so that only one value is held at a time."""
    if len(content) > limits.LARGEST_FILE:
        raise limits.file_too_large()
    text = _decode(content)
    split: Callable[[str], Iterator[object]] = _values
    try:
        count = _count(split(text))
    except PasyansError:
        # Unless some line is a record by itself, this is one broken document, and that is the error to report.
        if _LIST_OVER_LINES.match(text) or not _has_record_line(text):
            raise
        split = _line_values
        count = _count(split(text))
    if count > limits.MOST_RECORDS:
        raise limits.too_many_records()
    if not count:
        raise _no_records()
    return _items(split(text)), count


def _count(values: Iterable[object]) -> int:
    return sum(1 for _ in islice(_items(values), limits.MOST_RECORDS + 1))


def _items(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        yield from (value or [_no_records()]) if isinstance(value, list) else [value]


def _no_records() -> PasyansError:
    return PasyansError("bad_record", "no_records")


def _has_record_line(text: str) -> bool:
    values = (value for line in _lines(text) if _GAME_KEY.search(line) for value in _line(line))
    return any(isinstance(value, dict) and "game" in map(str.lower, value) for value in values)


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer("(?m)^.*", text))


def _line_values(text: str) -> Iterator[object]:
    for number, line in enumerate(_lines(text), 1):
        yield from _line(line, number)


def _line(line: str, number: int = 1) -> list[object]:
    try:
        return list(islice(_values(line, number), limits.MOST_RECORDS + 1))
    except PasyansError as error:
        return [_bare(error)]


def _values(text: str, first_line: int = 1) -> Iterator[object]:
    if byte := _NOT_TEXT.search(text):
        raise PasyansError("bad_record", "not_text", line=first_line + text.count("\n", 0, byte.start()))
    end = 0
    while (start := _skip_space(text, end)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            raise PasyansError("bad_record", "not_json", line=line, column=error.colno) from None
        except RecursionError:
            raise limits.too_deep() from None
        yield value


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _sound(value: object) -> object:
    """The value, unless it holds an error or is nested too deeply."""
    level = [value]
    for _ in range(limits.DEEPEST_NESTING + 1):
        deeper: list[object] = []
        for item in level:
            if isinstance(item, PasyansError):
                raise item
            if isinstance(item, dict | list):
                deeper += item.values() if isinstance(item, dict) else item
        if not deeper:
            return value
        level = deeper
    raise limits.too_deep()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | PasyansError:
    return found if len(found := dict(pairs)) == len(pairs) else repeated_key(key for key, _ in pairs)


def _integer(written: str) -> int | PasyansError:
    return int(written) if len(written) <= _LONGEST_INTEGER else _out_of_range(written)


def _fraction(written: str) -> float | PasyansError:
    return number if math.isfinite(number := float(written)) else _out_of_range(written)


def _out_of_range(written: str) -> PasyansError:
    return PasyansError("bad_record", "number_out_of_range", value=quote(written))


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_fraction, parse_constant=_fraction
)
