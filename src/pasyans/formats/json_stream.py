"""Reads JSON values one at a time, holding only a record's worth of text. `json.load` would parse the whole file.

A value that is well-formed but not allowed, such as one with a repeated key, comes as its error and spoils no other.
"""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, TextIO

from pasyans.core import limits
from pasyans.core.errors import PasyansError, quote
from pasyans.core.spelling import repeated_key

_READ_AT_ONCE = 1_000_000
_LONGEST_INTEGER = 100
_LONGEST_TOKEN = 20  # A value that is cut off fails this near the cut, unless it is in a string.
_SPACES = re.compile(r"[\s\ufeff]*")  # Files that were joined keep their byte order marks.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b]")
_TOO_MANY_MOVES = re.compile(rf'(?i)"moves"\s*:(?:[\s,;"\\\[]+[^\s,;"\\\[\]{{}}:]+){{{limits.MAX_MOVES + 1}}}')


class JsonStream:
    def __init__(self, file: TextIO, first_line: int = 1) -> None:
        self._file, self._text, self._index = file, "", 0
        self._line, self._column = first_line, 1  # Of the start of `_text`.

    def items(self) -> Iterator[object]:
        """Each value, with a list's items in place of the list. Raises `PasyansError` where the JSON breaks."""
        while sign := self.peek():
            if sign != "[":
                yield self.read_value()
                continue
            self._index += 1
            yield limits.no_records() if self.peek() == "]" else self.read_value()
            while self.peek() == ",":
                self._index += 1
                yield self.read_value()
            if self.peek() != "]":
                raise self._syntax_error(self._index)
            self._index += 1

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self._index = _SPACES.match(self._text, self._index).end()  # type: ignore[union-attr]
            has_enough = len(self._text) - self._index > limits.LARGEST_RECORD + _LONGEST_TOKEN
            if has_enough or not (more := self._file.read(_READ_AT_ONCE)):
                return self._text[self._index : self._index + 1]
            self._line, self._column = self._line_and_column(self._index)
            self._text, self._index = self._text[self._index :] + more, 0

    def read_value(self) -> object:
        self.peek()
        text, start = self._text, self._index
        try:
            value, self._index = _decode(text, start)
        except json.JSONDecodeError as error:
            self._index = len(text) if error.msg.startswith("Unterminated") else error.pos
            if self._index - start <= limits.LARGEST_RECORD:
                raise self._syntax_error(error.pos) from None
        except RecursionError:
            raise limits.too_deep() from None
        if self._index - start > limits.LARGEST_RECORD:
            if _TOO_MANY_MOVES.search(text, start, start + limits.LARGEST_RECORD):
                raise limits.too_many_moves()
            raise PasyansError("too_large", "record_too_large", megabytes=limits.LARGEST_RECORD // 1_000_000)
        brackets = text.count("[", start, self._index) + text.count("{", start, self._index)
        return limits.too_deep() if brackets > limits.DEEPEST_NESTING and _is_too_deep(value) else value

    def _line_and_column(self, index: int) -> tuple[int, int]:
        line_end = self._text.rfind("\n", 0, index)
        return self._line + self._text.count("\n", 0, index), index + self._column if line_end < 0 else index - line_end

    def _syntax_error(self, index: int) -> PasyansError:
        line, column = self._line_and_column(index)
        if _NOT_TEXT.match(self._text, index):
            return PasyansError("bad_record", "not_text", line=line)
        return PasyansError("bad_record", "not_json", line=line, column=column)


def _decode(text: str, start: int) -> tuple[object, int]:
    try:
        return _STRICT.raw_decode(text, start)
    except PasyansError as error:
        refusal = error.with_traceback(None)
    return refusal, _SKIPPING.raw_decode(text, start)[1]


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(limits.DEEPEST_NESTING + 1):
        children = (
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        )
        level = [child for some in children for child in some]
    return bool(level)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise repeated_key(key for key, _ in pairs)
    return found


def _integer(written: str) -> int:
    if len(written) > _LONGEST_INTEGER:
        raise PasyansError("bad_record", "number_out_of_range", value=quote(written))
    return int(written)


def _float(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise PasyansError("bad_record", "number_out_of_range", value=quote(written))
    return number


_STRICT = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_float=_float, parse_constant=_float)
_SKIPPING = json.JSONDecoder(parse_int=len)  # Finds where a value ends. `int` would refuse a very long number.
