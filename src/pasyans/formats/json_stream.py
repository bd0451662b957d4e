"""JSON values from text that comes in pieces. It holds one record's worth of text, however long the whole is.

A fault inside well-formed JSON is left in the value's place as a `Fault`, so that it spoils one record alone.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pasyans.core import limits
from pasyans.core.errors import PasyansError, quote

_LONGEST_INTEGER = 100
_LONGEST_TOKEN = 20  # A value that is cut off fails this near the cut, unless it is in a string.
_CONTENT = re.compile(r"[^\s\ufeff]")  # Files that were joined keep their byte order marks.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\udc80-\udcff]")
_TOO_MANY_MOVES = re.compile(rf'(?i)"moves"\s*:(?:[\s,;"\\\[]+[^\s,;"\\\[\]{{}}:]+){{{limits.MOST_MOVES + 1}}}')


class Fault(NamedTuple):
    """Far smaller than its error, as one record can hold millions."""

    cause: str
    value: str

    def error(self) -> PasyansError:
        return PasyansError("bad_record", self.cause, value=quote(self.value))


class JsonStream:
    def __init__(self, pieces: Iterable[str], first_line: int = 1) -> None:
        self._pieces = iter(pieces)
        self._text, self._at = "", 0
        self._line, self._column = first_line, 1  # Of the start of `_text`.
        self._is_all_read = False

    def values(self) -> Iterator[object]:
        while self._next_sign():
            yield self._value()

    def items(self) -> Iterator[object]:
        """The values, but for a list its items, one at a time."""
        while sign := self._next_sign():
            if sign == "[":
                yield from self._list_items()
            else:
                yield self._value()

    def _list_items(self) -> Iterator[object]:
        self._at += 1
        if self._next_sign() == "]":
            yield limits.no_records()
        else:
            yield self._value()
            while self._next_sign() == ",":
                self._at += 1
                self._next_sign()
                yield self._value()
            if self._next_sign() != "]":
                raise self._not_json(self._at)
        self._at += 1

    def _value(self) -> object:
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            end = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if end - self._at <= limits.LARGEST_RECORD:
                raise self._not_json(error.pos) from None
        except RecursionError:
            raise limits.too_deep() from None
        if end - self._at > limits.LARGEST_RECORD:
            raise oversized(self._text, self._at)
        self._at = end
        return value

    def _next_sign(self) -> str:
        """Moves past spaces. Empty at the end."""
        while not (found := _CONTENT.search(self._text, self._at)):
            self._at = len(self._text)
            if self._is_all_read:
                return ""
            self._read_ahead()
        self._at = found.start()
        self._read_ahead()
        return found[0]

    def _read_ahead(self) -> None:
        wanted = limits.LARGEST_RECORD + _LONGEST_TOKEN - (len(self._text) - self._at)
        if self._is_all_read or wanted <= 0:
            return
        self._line, self._column = self._place(self._at)
        pieces = [self._text[self._at :]]
        for piece in self._pieces:
            pieces.append(piece)
            if (wanted := wanted - len(piece)) <= 0:
                break
        else:
            self._is_all_read = True
        self._text, self._at = "".join(pieces), 0
        if byte := _NOT_TEXT.search(self._text, len(pieces[0])):
            raise PasyansError("bad_record", "not_text", line=self._place(byte.start())[0])

    def _place(self, index: int) -> tuple[int, int]:
        line_end = self._text.rfind("\n", 0, index)
        return self._line + self._text.count("\n", 0, index), index + self._column if line_end < 0 else index - line_end

    def _not_json(self, index: int) -> PasyansError:
        line, column = self._place(index)
        return PasyansError("bad_record", "not_json", line=line, column=column)


def oversized(text: str, start: int = 0) -> PasyansError:
    """The error for a record that is too long to read, from its beginning alone."""
    has_too_many_moves = _TOO_MANY_MOVES.search(text, start, start + limits.LARGEST_RECORD)
    return limits.too_many_moves() if has_too_many_moves else limits.record_too_large()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | Fault:
    if len(found := dict(pairs)) == len(pairs):
        return found
    return Fault("repeated_key", Counter(key for key, _ in pairs).most_common(1)[0][0])


def _integer(written: str) -> int | Fault:
    return int(written) if len(written) <= _LONGEST_INTEGER else Fault("number_out_of_range", written)


def _fraction(written: str) -> float | Fault:
    return number if math.isfinite(number := float(written)) else Fault("number_out_of_range", written)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_fraction, parse_constant=_fraction
)
