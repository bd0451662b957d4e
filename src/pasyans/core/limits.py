"""Limits on the size of input, and their errors. Each is far above real use."""

from pasyans.core.errors import PasyansError

MAX_MOVES = 20_000
MAX_RECORDS = 250_000
LARGEST_FILE = 200_000_000  # Bytes. It holds 100,000 deals with their cards, in UTF-16 too.
LARGEST_RECORD = 8_000_000  # Characters. Parsed JSON can take forty times the memory of its text.
DEEPEST_NESTING = 32


def too_many_moves() -> PasyansError:
    return PasyansError("too_large", "too_many_moves", limit=MAX_MOVES)


def too_large(limit: int) -> PasyansError:
    return PasyansError("too_large", "too_large", megabytes=limit // 1_000_000)


def no_records() -> PasyansError:
    return PasyansError("bad_record", "no_records")


def too_deep() -> PasyansError:
    return PasyansError("bad_record", "too_deep", limit=DEEPEST_NESTING)
