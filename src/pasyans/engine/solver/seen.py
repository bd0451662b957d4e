"""The states already met: a hash table with open addressing, holding each one's hash and its earliest time."""

from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.machine import signed


@inner
def slot_of(keys: Packed, key: Packed) -> int:
    """Where the probing starts. The table's length is a power of two."""
    return int(signed(key) & len(keys) - 1)


@inner
def find(keys: Packed, key: Packed) -> int:
    slot = slot_of(keys, key)
    while keys[slot] and keys[slot] != key:
        slot = slot + 1 & len(keys) - 1
    return slot


@inner
def remember(keys: Packed, times: Packed, key: Packed, time: int) -> bool:
    """Whether the state is new, or earlier than it was ever met."""
    slot = find(keys, key)
    if keys[slot] and times[slot] <= time:
        return False
    keys[slot] = key
    times[slot] = time
    return True


@inner
def is_outdone(keys: Packed, times: Packed, key: Packed, time: int) -> bool:
    return bool(times[find(keys, key)] < time)


@inner
def is_too_full(keys: Packed, count: int) -> bool:
    return 4 * count > 3 * len(keys)


@outer
def copy_seen(keys: Packed, times: Packed, new_keys: Packed, new_times: Packed) -> None:
    for slot in range(len(keys)):
        if keys[slot]:
            remember(new_keys, new_times, keys[slot], times[slot])
