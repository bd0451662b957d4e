"""The last steps of a game that came with a `request_id`: for each, a short hash of the id and one of what it did."""

from hashlib import blake2b

from pasyans.core.errors import PasyansError

STEPS_REMEMBERED = 100

_ID, _ACTION = 6, 2  # Bytes. A new id is taken for an old one once in 3 * 10**12 steps.
_ENTRY = _ID + _ACTION


def entry_of(request_id: str, action: str) -> bytes:
    return _hash(request_id, _ID) + _hash(action, _ACTION)


def is_done(recent: bytes, entry: bytes) -> bool:
    """Raises `PasyansError` if the id was used for another action."""
    start = recent.find(entry[:_ID])
    while start > 0 and start % _ENTRY:
        start = recent.find(entry[:_ID], start + 1)
    if start >= 0 and not recent.startswith(entry, start):
        raise PasyansError("bad_record", "request_id_reused")
    return start >= 0


def with_entry(recent: bytes, entry: bytes) -> bytes:
    return (recent + entry)[-STEPS_REMEMBERED * _ENTRY :]


def _hash(text: str, size: int) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=size).digest()
