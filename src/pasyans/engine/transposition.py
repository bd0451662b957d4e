"""Transposition tables: hash tables of the positions already met, with linear probing.

`keys` holds each position's 64-bit hash, or 0 in an empty slot, and its length is a power of two. The values lie in
arrays of the same length, such as `times`, the earliest time at which the solver met each state.
"""

from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled, inlined


@inlined
def first_slot(keys: Packed, key: Packed) -> int:
    return int(signed(key) & len(keys) - 1)


@inlined
def find_slot(keys: Packed, key: Packed) -> int:
    """The slot that holds the key, or else the empty one where it belongs."""
    slot = first_slot(keys, key)
    while keys[slot] and keys[slot] != key:
        slot = slot + 1 & len(keys) - 1
    return slot


@inlined
def is_too_full(keys: Packed, count: int) -> bool:
    return 4 * count > 3 * len(keys)


@inlined
def insert_if_earlier(keys: Packed, times: Packed, key: Packed, time: int) -> bool:
    """Returns whether the state is new, or earlier than it was ever met."""
    slot = find_slot(keys, key)
    if keys[slot] and times[slot] <= time:
        return False
    keys[slot], times[slot] = key, time
    return True


@compiled
def rehash(keys: Packed, times: Packed, new_keys: Packed, new_times: Packed) -> None:
    for slot in range(len(keys)):
        if keys[slot]:
            insert_if_earlier(new_keys, new_times, keys[slot], times[slot])
