"""Fits the network of `pasyans.solver.net` to pairs of states, in floating point."""

import math

import numba
import numpy as np
from llvmlite import ir

from pasyans.solver.compiling import Packed
from pasyans.solver.machine import instruction
from pasyans.solver.net import COST_BITS, UNITS, WEIGHT_BITS, Facts

_CENTRING = 2e-4  # Pairs fix only differences; this keeps the costs themselves within the queues' range.
_NOTHING = 0  # The part that is always zero.
_BATCH = 1024
_FLOOR = 0.05 * _BATCH  # Far above Adam's usual, so that a rare fact moves no faster than its evidence.
_DECAY = 0.03


class Learner:
    """A row of weights is a sum of parts, most of them shared with similar rows, so that rare facts are learnt too."""

    def __init__(self, facts: Facts, chance: np.random.Generator, weights: Packed | None) -> None:
        self._makeup = _makeup(facts)
        self._parts = np.zeros((self._makeup.max() + 1, UNITS), np.float32)
        self._drift, self._spread, self._steps = np.zeros_like(self._parts), np.zeros_like(self._parts), 0
        self._given = np.zeros((facts.rows, UNITS), np.float32)  # Apart from the parts, so that it does not decay.
        if weights is None:
            self._parts[1 + facts.rows :] = chance.normal(0, 0.01, self._parts[1 + facts.rows :].shape)
            outputs = self._makeup[: facts.blocks[1][0]]
            self._parts[outputs] = 0
            self._parts[outputs[:, 1]] = np.resize([0.3, -0.3], UNITS)
        else:
            self._given[:] = weights / 2**WEIGHT_BITS

    def rows(self) -> Packed:
        return _compose(self._given.copy(), self._parts, self._makeup)

    def loss(self, pairs: Packed, order: Packed) -> float:
        rows = self.rows()
        return _add_slopes(rows, pairs, order, np.zeros_like(rows)) / len(order)

    def learn(self, pairs: Packed, order: Packed, rate: float) -> None:
        """Takes a step of Adam for each batch of `order`."""
        for batch in np.array_split(order, len(order) // _BATCH):
            rows = self.rows()
            slopes = np.zeros_like(rows)
            _add_slopes(rows, pairs, batch, slopes)
            self._steps += 1
            arrays = self._parts, self._drift, self._spread, _share_out(slopes, self._makeup, len(self._parts))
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
def _step(parts: Packed, drift: Packed, spread: Packed, slopes: Packed, rate: float) -> None:
    floor, keep = np.float32(_FLOOR), np.float32(1 - _DECAY * rate)
    for index in range(len(parts)):
        slope = slopes[index] + np.float32(1e-12)  # Keeps the means out of the slow, denormal range.
        drift[index] += np.float32(0.1) * (slope - drift[index])
        spread[index] += np.float32(0.01) * (slope * slope - spread[index])
        parts[index] = keep * parts[index] - rate * drift[index] / (np.sqrt(spread[index]) + floor)


@numba.njit(fastmath=True, error_model="numpy")
def _add_slopes(rows: Packed, pairs: Packed, order: Packed, slopes: Packed) -> float:
    """Adds the gradient of each pair's logistic loss to `slopes`, and returns the sum of the losses."""
    units, outputs = np.empty((2, UNITS), np.float32), np.empty(2)
    change, loss = np.empty((1, UNITS), np.float32), 0.0
    for index in order:
        for side in range(2):
            facts = pairs[index, side]["facts"]
            units[side] = 0
            for place in range(1, pairs[index, side]["count"]):
                _add(units, side, rows, facts[place])
            outputs[side] = 0
            for unit in range(UNITS):
                outputs[side] += max(units[side, unit], 0) * rows[facts[0], unit]
        lead = outputs[1] - outputs[0] + (pairs[index, 1]["cost"] - pairs[index, 0]["cost"]) / 2**COST_BITS
        loss += np.log1p(np.exp(-max(lead, -30.0)))
        for side in range(2):
            facts = pairs[index, side]["facts"]
            slope = (1 - 2 * side) / (1 + np.exp(min(lead, 30.0))) + _CENTRING * outputs[side]
            for unit in range(UNITS):
                active = units[side, unit] > 0
                change[0, unit] = slope * rows[facts[0], unit] * active
                slopes[facts[0], unit] += slope * units[side, unit] * active
            for place in range(1, pairs[index, side]["count"]):
                _add(slopes, facts[place], change, 0)
    return loss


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
