"""From the content of a file or a request to records and JSON values."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TextIO

from pasyans.core import limits
from pasyans.core.errors import PasyansError
from pasyans.core.record import Record
from pasyans.core.spelling import normalize_keys
from pasyans.formats.foreign_files import foreign_file, text_resembles_a_record, value_resembles_a_record
from pasyans.formats.json_stream import JsonStream
from pasyans.formats.text import lines_of, open_text

_OPENING = 100_000  # Enough characters to tell what kind of file it is.
_LIST_OVER_LINES = re.compile(r"[\s\ufeff]*\[(.*,)?[ \t]*\n")


def read_records(content: bytes | str) -> list[Record | PasyansError]:
    """Reads one record, a list of them, or one a line. A bad record leaves its error in its place."""
    return list(stream_records(content)[0])


def stream_records(content: bytes | str) -> tuple[Iterator[Record | PasyansError], int]:
    """The same one at a time, and how many there are."""
    try:
        items, count = _file_items(content)
    except PasyansError as error:
        return iter([_without_traceback(error)]), 1
    return map(_record, items), count


def read_json(content: bytes) -> object:
    """Reads exactly one JSON value. An object's own keys are spelt as a record's are; those deeper are left alone."""
    stream = JsonStream(open_text(content))
    values = [stream.read_value() for _ in range(2) if stream.peek()]
    if len(values) != 1:
        raise PasyansError("bad_record", "not_one_value")
    if isinstance(value := values[0], PasyansError):
        raise value
    return normalize_keys(value) if isinstance(value, dict) else value


def _record(item: object) -> Record | PasyansError:
    try:
        return item if isinstance(item, PasyansError) else Record.from_json(item)
    except PasyansError as error:
        return _without_traceback(error)


def _without_traceback(error: PasyansError) -> PasyansError:
    """An error that is kept must not keep alive all that was being read."""
    error.__context__ = None
    return error.with_traceback(None)


def _file_items(content: bytes | str) -> tuple[Iterator[object], int]:
    """What should be records, and how many. Each pass reads the text anew, to hold only one value at a time."""
    if len(content) > limits.LARGEST_FILE:
        raise limits.too_large(limits.LARGEST_FILE)
    file = open_text(content)
    opening = file.read(_OPENING)
    items: Callable[[TextIO], Iterator[object]] = _document_items
    try:
        count = _count(items(file))
    except PasyansError as error:
        _without_traceback(error)
        # Unless some line is a record by itself, this is one broken document, and that is the error to report.
        if _LIST_OVER_LINES.match(opening) or not _has_record_line(file):
            is_foreign = error.cause in ("not_json", "not_text") and not text_resembles_a_record(opening)
            raise foreign_file() if is_foreign else error from None
        items = _line_items
        count = _count(items(file))
    if count > limits.MAX_RECORDS:
        raise PasyansError("too_large", "too_many_records", limit=limits.MAX_RECORDS)
    if not count:
        raise limits.no_records()
    if not any(map(value_resembles_a_record, items(file))):
        return (foreign_file() for _ in range(count)), count
    return items(file), count


def _count(items: Iterator[object]) -> int:
    return sum(1 for _ in islice(items, limits.MAX_RECORDS + 1))


def _document_items(file: TextIO) -> Iterator[object]:
    file.seek(0)
    return JsonStream(file).items()


def _line_items(file: TextIO) -> Iterator[object]:
    for number, line in _numbered_lines(file):
        yield from _items_in_line(line, number)


def _has_record_line(file: TextIO) -> bool:
    lines = (line for _, line in islice(_numbered_lines(file), limits.MAX_RECORDS + 1) if "game" in line.lower())
    items = (item for line in lines if line.lstrip("\ufeff \t").startswith("{") for item in _items_in_line(line))
    return any(isinstance(item, dict) and "game" in map(str.lower, item) for item in items)


def _numbered_lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Those that are not blank. Of one that is too long, only the beginning."""
    number, is_start = 0, True
    for part in lines_of(file):
        number += is_start
        if is_start and not part.isspace():
            yield number, part.removesuffix("\n")
        is_start = part.endswith("\n")


def _items_in_line(line: str, number: int = 1) -> list[object]:
    try:
        return list(islice(JsonStream(io.StringIO(line), number).items(), limits.MAX_RECORDS + 1))
    except PasyansError as error:
        return [_without_traceback(error)]
