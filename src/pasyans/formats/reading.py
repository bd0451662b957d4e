"""From the bytes of a file or a request to JSON values and records."""

import codecs
import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import AnyStr

from pasyans.core import limits
from pasyans.core.errors import PasyansError
from pasyans.core.record import Record
from pasyans.core.spelling import normalize_keys
from pasyans.formats.foreign_files import foreign_file, text_resembles_a_record, value_resembles_a_record
from pasyans.formats.json_stream import Fault, JsonStream, oversized

_PIECE = 1_000_000  # A file is decoded by pieces: one emoji would make its whole text four bytes a letter.
_OPENING = 100_000  # Enough to tell what kind of file it is.
_LINE_ENDS = re.compile(r"(\n(?:\s*\n)?)")
_LIST_OVER_LINES = re.compile(r"\s*\[(.*,)?[ \t\r]*\n")
_GAME_KEY = re.compile("game", re.IGNORECASE)


def read_records(content: bytes | str) -> list[Record | PasyansError]:
    """Reads one record, a list of them, or one a line. A bad record leaves its error in its place."""
    return list(stream_records(content)[0])


def stream_records(content: bytes | str) -> tuple[Iterator[Record | PasyansError], int]:
    """The same one at a time, and how many there are."""
    try:
        items, count = _file_items(content)
    except PasyansError as error:
        return iter([_bare(error)]), 1
    return map(_record, items), count


def read_first_record(content: bytes) -> tuple[Record, int]:
    """With how many the file holds. The others are counted, but not dealt."""
    items, count = _file_items(content)
    return Record.from_json(_sound(next(items))), count


def read_json(content: bytes) -> object:
    """Reads exactly one JSON value. An object's own keys are spelt as a record's are; those deeper are left alone."""
    values = list(islice(JsonStream(_decode(content)).values(), 2))
    if len(values) != 1:
        raise PasyansError("bad_record", "not_one_value")
    value = _sound(values[0])
    return normalize_keys(value) if isinstance(value, dict) else value


def _record(value: object) -> Record | PasyansError:
    try:
        return Record.from_json(_sound(value))
    except PasyansError as error:
        return _bare(error)


def _bare(error: PasyansError) -> PasyansError:
    """An error that is kept must not keep alive all that was being read."""
    error.__context__ = None
    return error.with_traceback(None)


def _decode(content: bytes | str) -> Iterable[str]:
    def pieces(whole: AnyStr) -> Iterator[AnyStr]:
        return (whole[start : start + _PIECE] for start in range(0, len(whole), _PIECE))

    if isinstance(content, str):
        return pieces(content.removeprefix("\ufeff"))
    encoding = json.detect_encoding(content)
    try:
        if len(content) <= _PIECE:
            return [content.decode(encoding)]
        deque(codecs.iterdecode(pieces(content), encoding), maxlen=0)
    except UnicodeDecodeError:
        # By lines, so that one damaged line does not turn the rest of a UTF-8 file into nonsense.
        return _decode_lines(io.BytesIO(content))
    return codecs.iterdecode(pieces(content), encoding)


def _decode_lines(file: io.BytesIO) -> Iterator[str]:
    while piece := file.read(_PIECE) + file.readline(limits.LARGEST_RECORD):
        try:
            yield piece.decode("utf-8-sig")
        except UnicodeDecodeError:
            yield "".join(map(_decode_line, io.BytesIO(piece)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1251", "surrogateescape")


def _file_items(content: bytes | str) -> tuple[Iterator[object], int]:
    """What should be records, and how many. Each pass reads the text anew, to hold only one value at a time."""
    if len(content) > limits.LARGEST_FILE:
        raise limits.file_too_large()
    split: Callable[[Iterable[str]], Iterator[object]] = _document_items
    try:
        count = _count(split(_decode(content)))
    except PasyansError as error:
        _bare(error)
        # Unless some line is a record by itself, this is one broken document, and that is the error to report.
        if _LIST_OVER_LINES.match(next(iter(_decode(content)))) or not _has_record_line(_decode(content)):
            if error.cause in ("not_json", "not_text") and not text_resembles_a_record(_opening(content)):
                raise foreign_file() from None
            raise
        split = _line_items
        count = _count(split(_decode(content)))
    if count > limits.MOST_RECORDS:
        raise limits.too_many_records()
    if not count:
        raise limits.no_records()
    if not any(map(value_resembles_a_record, split(_decode(content)))):
        _sound(next(split(_decode(content))))  # A limit that it breaks is named first.
        return (foreign_file() for _ in range(count)), count
    return split(_decode(content)), count


def _opening(content: bytes | str) -> str:
    return "".join(_decode(content[:_OPENING]))


def _count(items: Iterable[object]) -> int:
    return sum(1 for _ in islice(items, limits.MOST_RECORDS + 1))


def _document_items(pieces: Iterable[str]) -> Iterator[object]:
    return JsonStream(pieces).items()


def _line_items(pieces: Iterable[str]) -> Iterator[object]:
    for number, line in _lines(pieces):
        for value in _line_values(line, number):
            yield from (value or [limits.no_records()]) if isinstance(value, list) else [value]


def _has_record_line(pieces: Iterable[str]) -> bool:
    lines = (line for _, line in islice(_lines(pieces), limits.MOST_RECORDS + 1) if _GAME_KEY.search(line))
    values = chain.from_iterable(map(_line_values, lines))
    return any(isinstance(value, dict) and "game" in map(str.lower, value) for value in values)


def _lines(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with its number. Runs of blank ones are left out, and one that is too long is cut just past the limit."""
    number, line = 1, ""
    for piece in pieces:
        for part in _LINE_ENDS.split(piece):
            if part.startswith("\n"):
                yield number, line
                number, line = number + part.count("\n"), ""
            elif len(line) <= limits.LARGEST_RECORD:
                line += part
    yield number, line


def _line_values(line: str, number: int = 1) -> list[object]:
    if len(line) > limits.LARGEST_RECORD:
        return [oversized(line)]
    try:
        return list(islice(JsonStream([line], number).values(), limits.MOST_RECORDS + 1))
    except PasyansError as error:
        return [_bare(error)]


def _sound(value: object) -> object:
    """The value, unless it holds an error or is nested too deeply."""
    if isinstance(value, PasyansError):
        raise value
    level = [value]
    for _ in range(limits.DEEPEST_NESTING + 1):
        deeper: list[object] = []
        for item in level:
            if isinstance(item, Fault):
                raise item.error()
            if isinstance(item, dict | list):
                deeper += item.values() if isinstance(item, dict) else item
        if not deeper:
            return value
        level = deeper
    raise limits.too_deep()
