"""Fits the network of `pasyans.engine.net` to lessons, in floating point."""

import math
from collections.abc import Callable

import numba
import numpy as np
from llvmlite import ir

from pasyans.engine.compiling import Packed
from pasyans.engine.machine import instruction
from pasyans.engine.net import UNITS, WEIGHT_BITS, Facts

# Given rows, lessons and which of them to take, it adds the gradient to the last array and returns the summed loss.
Critic = Callable[[Packed, Packed, Packed, Packed], float]

_NOTHING = 0  # The part that is always zero.
_BATCH = 1024
_FLOOR = 0.05 * _BATCH  # Far above Adam's usual, so that a rare fact moves no faster than its evidence.
_DECAY = 0.03
_STEADINESS = 30


class Learner:
    """A row of weights is a sum of parts, most of them shared with similar rows, so that rare facts are learnt too."""

    def __init__(self, facts: Facts, critic: Critic, chance: np.random.Generator, weights: Packed | None) -> None:
        self._makeup, self._critic = _makeup(facts), critic
        self._parts = np.zeros((self._makeup.max() + 1, UNITS), np.float32)
        self._drift, self._spread, self._steps = np.zeros_like(self._parts), np.zeros_like(self._parts), 0
        self._given = np.zeros((facts.rows, UNITS), np.float32)  # Apart from the parts, so that it does not decay.
        self._pace = np.ones_like(self._parts)
        if weights is None:
            self._parts[1 + facts.rows :] = chance.normal(0, 0.01, self._parts[1 + facts.rows :].shape)
            outputs = self._makeup[: facts.blocks[1][0]]
            self._parts[outputs] = 0
            self._parts[outputs[:, 1]] = np.resize([0.3, -0.3], UNITS)
        else:
            self._given[:] = weights / 2**WEIGHT_BITS

    def rows(self) -> Packed:
        return _compose(self._given.copy(), self._parts, self._makeup)

    def steady(self, uses: Packed) -> None:
        """Slows the parts that a lesson often has, given how often it has each row, or they would all overshoot."""
        shares = np.bincount(self._makeup.ravel(), np.repeat(uses, self._makeup.shape[1]), len(self._parts))
        self._pace[:] = 1 / (1 + _STEADINESS * shares[:, None])

    def loss(self, lessons: Packed, order: Packed) -> float:
        rows = self.rows()
        return self._critic(rows, lessons, order, np.zeros_like(rows)) / len(order)

    def learn(self, lessons: Packed, order: Packed, rate: float) -> None:
        """Takes a step of Adam for each batch of `order`."""
        for batch in np.array_split(order, len(order) // _BATCH):
            rows = self.rows()
            slopes = np.zeros_like(rows)
            self._critic(rows, lessons, batch, slopes)
            self._steps += 1
            slopes = _share_out(slopes, self._makeup, len(self._parts))
            arrays = self._parts, self._drift, self._spread, slopes, self._pace
            _step(*(array.ravel() for array in arrays), np.float32(rate * math.sqrt(1 - 0.99**self._steps)))


def whole_numbers(rows: Packed) -> Packed:
    return np.rint(rows * 2**WEIGHT_BITS).astype(np.int16)


def _makeup(facts: Facts) -> Packed:
    """Each row's parts: its own, one that ignores its first value, and one for each of its values alone."""
    makeup = np.full((facts.rows, 1 + max(map(len, facts.blocks))), _NOTHING, np.int32)
    makeup[:, 0] = 1 + np.arange(facts.rows)
    free = 1 + facts.rows
    for first, *sizes in facts.blocks:
        places = np.arange(math.prod(sizes))
        for column, keys in enumerate([places % math.prod(sizes[1:]), *np.unravel_index(places, sizes)], start=1):
            makeup[first + places, column] = free + keys
            free += keys.max() + 1
    return makeup


@numba.njit
def _compose(rows: Packed, parts: Packed, makeup: Packed) -> Packed:
    for row in range(len(makeup)):
        for place in range(makeup.shape[1]):
            _add(rows, row, parts, makeup[row, place])
    return rows


@numba.njit
def _share_out(slopes: Packed, makeup: Packed, count: int) -> Packed:
    parts = np.zeros((count, UNITS), np.float32)
    for row in range(len(makeup)):
        for place in range(makeup.shape[1] if slopes[row].any() else 0):
            _add(parts, makeup[row, place], slopes, row)
    parts[_NOTHING] = 0
    return parts


@numba.njit(fastmath=True, error_model="numpy")
def _step(parts: Packed, drift: Packed, spread: Packed, slopes: Packed, pace: Packed, rate: float) -> None:
    floor, decay = np.float32(_FLOOR), np.float32(_DECAY)
    for index in range(len(parts)):
        slope = slopes[index] + np.float32(1e-12)  # Keeps the means out of the slow, denormal range.
        drift[index] += np.float32(0.1) * (slope - drift[index])
        spread[index] += np.float32(0.01) * (slope * slope - spread[index])
        parts[index] -= rate * pace[index] * (decay * parts[index] + drift[index] / (np.sqrt(spread[index]) + floor))


@numba.njit(fastmath=True, error_model="numpy")
def forward(rows: Packed, entry: Packed, units: Packed) -> float:
    """The output for an entry's `facts`. `units` has one row, in which the sums are left."""
    units[0], output = 0, 0.0
    for place in range(1, entry["count"]):
        _add(units, 0, rows, entry["facts"][place])
    for unit in range(UNITS):
        output += max(units[0, unit], 0) * rows[entry["facts"][0], unit]
    return output


@numba.njit(fastmath=True, error_model="numpy")
def backward(rows: Packed, entry: Packed, units: Packed, slope: float, slopes: Packed) -> None:
    """Adds the gradient to `slopes`, given that of the output, and spoils the `units` that `forward` left."""
    facts = entry["facts"]
    for unit in range(UNITS):
        active = units[0, unit] > 0
        slopes[facts[0], unit] += slope * units[0, unit] * active
        units[0, unit] = slope * rows[facts[0], unit] * active
    for place in range(1, entry["count"]):
        _add(slopes, facts[place], units, 0)


@instruction
def _add(_: Packed, target: Packed, row: Packed, source: Packed, source_row: Packed) -> Packed:
    """Adds one row to another with vector instructions."""

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> None:
        def locate(kind: Packed, array: Packed, index: Packed) -> Packed:
            data = context.make_array(kind)(context, builder, array).data
            return builder.gep(builder.bitcast(data, ir.VectorType(ir.FloatType(), UNITS).as_pointer()), [index])

        total, added = locate(target, *arguments[:2]), locate(source, *arguments[2:])
        builder.store(builder.fadd(builder.load(total, align=4), builder.load(added, align=4)), total, align=4)

    return numba.void(target, numba.int64, source, numba.int64), emit
