"""Trains the network of `pasyans.engine.network` in floating point, with Adam."""

import math
from collections.abc import Callable

import numba
import numpy as np
from llvmlite import ir

from pasyans.engine.intrinsics import intrinsic
from pasyans.engine.jit import Ir, Packed
from pasyans.engine.native import aligned_zeros
from pasyans.engine.network import UNITS, WEIGHT_BITS, FeatureSet

# Given the weights, samples and which of them to take, it adds the gradients to the last array.
LossFunction = Callable[[Packed, Packed, Packed, Packed], None]

_ZERO_TERM = 0  # It pads the rows that have fewer terms.
_BATCH = 2048
_EPSILON = 0.035 * _BATCH  # Far above Adam's usual, so that a rare feature moves no faster than its evidence.
_WEIGHT_DECAY, _FEW_SAMPLES = 0.04, 800_000  # With more samples than that, the decay falls in proportion.
_DAMPING = 30


class Optimizer:
    """A row of weights is a sum of terms, most of them shared with similar rows, so rare features are learnt too."""

    def __init__(self, features: FeatureSet, loss_function: LossFunction, random: np.random.Generator) -> None:
        self._row_terms, self._loss_function = _list_terms(features), loss_function
        self._terms = np.zeros((self._row_terms.max() + 1, UNITS), np.float32)
        self._mean, self._variance, self._steps = np.zeros_like(self._terms), np.zeros_like(self._terms), 0
        self._rates = np.ones(len(self._terms), np.float32)
        self._terms[1 + features.rows :] = random.normal(0, 0.01, self._terms[1 + features.rows :].shape)
        outputs = self._row_terms[: features.blocks[1][0]]
        self._terms[outputs] = 0
        self._terms[outputs[:, 1]] = np.resize([0.3, -0.3], UNITS)

    def rows(self) -> Packed:
        return _sum_terms(self._terms, self._row_terms)

    def damp_frequent(self, uses: Packed) -> None:
        """Given how often a sample has each row, slows the most frequent terms, which would otherwise overshoot."""
        shares = np.bincount(self._row_terms.ravel(), np.repeat(uses, self._row_terms.shape[1]), len(self._terms))
        self._rates[:] = 1 / (1 + _DAMPING * shares)

    def train(self, samples: Packed, order: Packed, rate: float, seen: int) -> None:
        """Takes a step of Adam for each batch of `order`. `seen` counts all samples so far."""
        decay = np.float32(_WEIGHT_DECAY * _FEW_SAMPLES / max(seen, _FEW_SAMPLES))
        for batch in np.array_split(order, max(len(order) // _BATCH, 1)):
            rows = self.rows()
            gradients = np.zeros_like(rows)
            self._loss_function(rows, samples, batch, gradients)
            self._steps += 1
            gradients = _gradients_of_terms(gradients, self._row_terms, len(self._terms))
            rates = self._rates * np.float32(rate * math.sqrt(1 - 0.99**self._steps))
            _adam_step(self._terms, self._mean, self._variance, gradients, rates, decay)


def quantize(rows: Packed) -> Packed:
    weights = aligned_zeros(2 * rows.size).view(np.int16).reshape(rows.shape)
    weights[:] = np.rint(rows * 2**WEIGHT_BITS)
    return weights


@numba.njit(nogil=True)
def count_uses(samples: Packed, uses: Packed) -> None:
    for sample in samples:
        for row in sample["features"][: sample["count"]]:
            uses[row] += 1


def _list_terms(features: FeatureSet) -> Packed:
    """Each row's terms: its own, one that ignores its first value, and one for each of its values alone."""
    row_terms = np.full((features.rows, 1 + max(map(len, features.blocks))), _ZERO_TERM, np.int32)
    row_terms[:, 0] = 1 + np.arange(features.rows)
    free = 1 + features.rows
    for first, *sizes in features.blocks:
        places = np.arange(math.prod(sizes))
        for column, keys in enumerate([places % math.prod(sizes[1:]), *np.unravel_index(places, sizes)], start=1):
            row_terms[first + places, column] = free + keys
            free += keys.max() + 1
    return row_terms


@numba.njit(nogil=True)
def _sum_terms(terms: Packed, row_terms: Packed) -> Packed:
    rows = np.zeros((len(row_terms), UNITS), np.float32)
    for row in range(len(row_terms)):
        for place in range(row_terms.shape[1]):
            _add_row(rows, row, terms, row_terms[row, place])
    return rows


@numba.njit(nogil=True)
def _gradients_of_terms(gradients: Packed, row_terms: Packed, count: int) -> Packed:
    terms = np.zeros((count, UNITS), np.float32)
    for row in range(len(row_terms)):
        for place in range(row_terms.shape[1] if _is_used(gradients, row) else 0):
            _add_row(terms, row_terms[row, place], gradients, row)
    terms[_ZERO_TERM] = 0
    return terms


@numba.njit(fastmath=True)
def _is_used(gradients: Packed, row: int) -> bool:
    total = np.float32(0)
    for unit in range(UNITS):
        total += abs(gradients[row, unit])
    return bool(total)


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def _adam_step(terms: Packed, mean: Packed, variance: Packed, gradients: Packed, rates: Packed, decay: float) -> None:
    for term in range(len(terms)):
        rate = rates[term]
        for unit in range(UNITS):
            gradient = gradients[term, unit] + np.float32(1e-12)  # Keeps the means out of the slow, denormal range.
            mean[term, unit] += np.float32(0.1) * (gradient - mean[term, unit])
            variance[term, unit] += np.float32(0.01) * (gradient * gradient - variance[term, unit])
            step = mean[term, unit] / (np.sqrt(variance[term, unit]) + np.float32(_EPSILON))
            terms[term, unit] -= rate * (decay * terms[term, unit] + step)


@numba.njit(fastmath=True, error_model="numpy")
def forward(rows: Packed, sample: Packed, units: Packed) -> float:
    """The output for a sample's `features`. `units` has one row, in which the sums are left."""
    units[0], output = 0, 0.0
    for place in range(1, sample["count"]):
        _add_row(units, 0, rows, sample["features"][place])
    for unit in range(UNITS):
        output += max(units[0, unit], 0) * rows[sample["features"][0], unit]
    return output


@numba.njit(fastmath=True, error_model="numpy")
def backward(rows: Packed, sample: Packed, units: Packed, gradient: float, gradients: Packed) -> None:
    """Adds the gradient to `gradients`, given that of the output, and overwrites the `units` that `forward` left."""
    features = sample["features"]
    for unit in range(UNITS):
        active = units[0, unit] > 0
        gradients[features[0], unit] += gradient * units[0, unit] * active
        units[0, unit] = gradient * rows[features[0], unit] * active
    for place in range(1, sample["count"]):
        _add_row(gradients, features[place], units, 0)


@intrinsic
def _add_row(_: Ir, target: Ir, row: Ir, source: Ir, source_row: Ir) -> Ir:
    """Adds one row to another with vector instructions."""

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> None:
        def locate(kind: Ir, array: Ir, index: Ir) -> Ir:
            data = context.make_array(kind)(context, builder, array).data
            return builder.gep(builder.bitcast(data, ir.VectorType(ir.FloatType(), UNITS).as_pointer()), [index])

        total, added = locate(target, *arguments[:2]), locate(source, *arguments[2:])
        builder.store(builder.fadd(builder.load(total, align=4), builder.load(added, align=4)), total, align=4)

    return numba.void(target, numba.int64, source, numba.int64), emit
