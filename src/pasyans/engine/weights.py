"""A network's weights as a file. Most are tiny, so each is written in as few bits as Elias's gamma code needs.

That is smaller than gzip makes them, and needs no help from a file server, or from an old browser.
"""

from pathlib import Path

import numpy as np

from pasyans.engine.intrinsics import lowest_bit, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.memory import array_at

_HEADER = 4  # Bytes, for the count of weights.
_PADDING = 8  # So that a word can be read from any byte of the codes.


def write_weights(path: Path, weights: Packed) -> None:
    """A code is as many zeros as bits follow it, then a one, then those bits, the lowest first."""
    values = weights.astype(np.int64).ravel()
    numbers = np.where(values > 0, 2 * values, 1 - 2 * values)
    sizes = np.frexp(numbers)[1].astype(np.int64) - 1
    codes, lengths = (2 * (numbers - (1 << sizes)) + 1) << sizes, 2 * sizes + 1
    places = np.arange(lengths.max())
    bits = (codes[:, None] >> places & 1).astype(np.uint8)[places < lengths[:, None]]
    coded = np.packbits(bits, bitorder="little").tobytes()
    path.write_bytes(len(values).to_bytes(_HEADER, "little") + coded + bytes(_PADDING))


def read_weights(memory: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """An entry. Given a file and its length, it fills `weights`, and answers whether the file was whole."""
    file, end, place = array_at(data, numbers[0], np.uint8), 8 * (numbers[0] - _PADDING), 8 * _HEADER
    for index in range(_word_at(file, 0) & 0xFFFFFFFF):
        if place >= end:
            numbers[0] = False
            return 1
        bits = _word_at(file, place >> 3) >> (place & 7)
        size = min(lowest_bit(bits), 16)
        number = 1 << size | bits >> size + 1 & (1 << size) - 1
        weights[index], place = (number >> 1) * (1 - 2 * (number & 1)), place + 2 * size + 1
    numbers[0] = end - 8 < place <= end
    return 1


@inlined
def _word_at(file: Packed, start: int) -> int:
    word = 0
    for place in range(_PADDING):
        word |= signed(file[unsigned(start + place)]) << 8 * place
    return word
