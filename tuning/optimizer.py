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

# Given the weights, samples and which of them to take, it adds the gradients to the last array and returns the loss.
LossFunction = Callable[[Packed, Packed, Packed, Packed], float]

_ZERO_TERM = 0  # It pads the rows that have fewer terms.
_BATCH = 1024
_EPSILON = 0.05 * _BATCH  # Far above Adam's usual, so that a rare feature moves no faster than its evidence.
_WEIGHT_DECAY = 0.03
_DAMPING = 30


class Optimizer:
    """A row of weights is a sum of terms, most of them shared with similar rows, so rare features are learnt too."""

    def __init__(
        self, features: FeatureSet, loss_function: LossFunction, random: np.random.Generator, weights: Packed | None
    ) -> None:
        self._row_terms, self._loss_function = _list_terms(features), loss_function
        self._terms = np.zeros((self._row_terms.max() + 1, UNITS), np.float32)
        self._mean, self._variance, self._steps = np.zeros_like(self._terms), np.zeros_like(self._terms), 0
        self._initial = np.zeros((features.rows, UNITS), np.float32)  # Apart from the terms, so that it does not decay.
        self._rates = np.ones_like(self._terms)
        if weights is None:
            self._terms[1 + features.rows :] = random.normal(0, 0.01, self._terms[1 + features.rows :].shape)
            outputs = self._row_terms[: features.blocks[1][0]]
            self._terms[outputs] = 0
            self._terms[outputs[:, 1]] = np.resize([0.3, -0.3], UNITS)
        else:
            self._initial[:] = weights.reshape(-1, UNITS) / 2**WEIGHT_BITS

    def rows(self) -> Packed:
        return _sum_terms(self._initial.copy(), self._terms, self._row_terms)

    def damp_frequent(self, uses: Packed) -> None:
        """Given how often a sample has each row, slows the most frequent terms, which would otherwise overshoot."""
        shares = np.bincount(self._row_terms.ravel(), np.repeat(uses, self._row_terms.shape[1]), len(self._terms))
        self._rates[:] = 1 / (1 + _DAMPING * shares[:, None])

    def loss(self, samples: Packed, order: Packed) -> float:
        rows = self.rows()
        return self._loss_function(rows, samples, order, np.zeros_like(rows)) / len(order)

    def train(self, samples: Packed, order: Packed, rate: float) -> None:
        """Takes a step of Adam for each batch of `order`."""
        for batch in np.array_split(order, len(order) // _BATCH):
            rows = self.rows()
            gradients = np.zeros_like(rows)
            self._loss_function(rows, samples, batch, gradients)
            self._steps += 1
            gradients = _gradients_of_terms(gradients, self._row_terms, len(self._terms))
            arrays = self._terms, self._mean, self._variance, gradients, self._rates
            _adam_step(*(array.ravel() for array in arrays), np.float32(rate * math.sqrt(1 - 0.99**self._steps)))


def blank_weights(rows: int) -> Packed:
    return aligned_zeros(2 * rows * UNITS).view(np.int16).reshape(rows, UNITS)


def quantize(rows: Packed) -> Packed:
    return np.rint(rows * 2**WEIGHT_BITS).astype(np.int16)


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


@numba.njit
def _sum_terms(rows: Packed, terms: Packed, row_terms: Packed) -> Packed:
    for row in range(len(row_terms)):
        for place in range(row_terms.shape[1]):
            _add_row(rows, row, terms, row_terms[row, place])
    return rows


@numba.njit
def _gradients_of_terms(gradients: Packed, row_terms: Packed, count: int) -> Packed:
    terms = np.zeros((count, UNITS), np.float32)
    for row in range(len(row_terms)):
        for place in range(row_terms.shape[1] if gradients[row].any() else 0):
            _add_row(terms, row_terms[row, place], gradients, row)
    terms[_ZERO_TERM] = 0
    return terms


@numba.njit(fastmath=True, error_model="numpy")
def _adam_step(terms: Packed, mean: Packed, variance: Packed, gradients: Packed, rates: Packed, rate: float) -> None:
    epsilon, decay = np.float32(_EPSILON), np.float32(_WEIGHT_DECAY)
    for index in range(len(terms)):
        gradient = gradients[index] + np.float32(1e-12)  # Keeps the means out of the slow, denormal range.
        mean[index] += np.float32(0.1) * (gradient - mean[index])
        variance[index] += np.float32(0.01) * (gradient * gradient - variance[index])
        step = decay * terms[index] + mean[index] / (np.sqrt(variance[index]) + epsilon)
        terms[index] -= rate * rates[index] * step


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
