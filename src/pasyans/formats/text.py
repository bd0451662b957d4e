"""From bytes to text. Nothing else decodes what people send."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from pasyans.core import limits

# A byte that is not text becomes NUL. JSON allows that nowhere, so the parser stops there and names the line.
codecs.register_error("pasyans.nul", lambda error: ("\0", error.end))


def open_text(content: bytes | str) -> TextIO:
    """UTF-8, UTF-16 or Windows-1251. It is decoded as it is read: with one emoji, text takes four bytes a letter."""
    if isinstance(content, str):
        return io.StringIO(content, newline=None)
    encoding: str = json.detect_encoding(content)
    # Detection libraries take UTF-8 with one torn letter for Windows-1251, and so garble all its sound lines.
    if encoding == "utf-8" and not content.isascii() and not _has_utf_8_line(content):
        encoding = "cp1251"
    return _decoded(content, encoding)


def _has_utf_8_line(content: bytes) -> bool:
    return any(not line.isascii() and "\0" not in line for line in lines_of(_decoded(content, "utf-8")))


def _decoded(content: bytes, encoding: str) -> TextIO:
    return io.TextIOWrapper(io.BytesIO(content), encoding, errors="pasyans.nul")


def lines_of(file: TextIO) -> Iterator[str]:
    """From the start. A line that is longer than any record comes in several parts."""
    file.seek(0)
    return iter(partial(file.readline, limits.LARGEST_RECORD + 2), "")
