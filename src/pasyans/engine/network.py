"""The neural network of solver and coach: one hidden layer, in integers so that all machines agree.

Its inputs are sparse. A game lists the features of a position, and each is the index of a row of weights. The hidden
layer is the sum of those rows, through a ReLU. The first feature is special: its row holds the output weights.
"""

import math
from collections.abc import Callable

from llvmlite import ir
from numba import types
from numba.core import cgutils

from pasyans.engine.intrinsics import INT16, INT32, INT64, WASM_BUILD, intrinsic, lowest_bit
from pasyans.engine.jit import Ir, inlined
from pasyans.engine.simd import chunk_addresses, chunks_of, reduce_lanes

UNITS = 32
MAX_FEATURES = 448
WEIGHT_BITS = 9  # Binary places of a weight.
COST_BITS = 4  # A cost lower by 2 ** COST_BITS means e times the odds of lying on a winning line.

_CARDS = 52
_ROW = ir.VectorType(INT16, UNITS)


class FeatureSet:
    """Numbers a network's rows: a block for each kind of feature, with a row for each combination of its values."""

    def __init__(self, base: "FeatureSet | None" = None) -> None:
        """A network that shares some features with `base` starts with all of its blocks."""
        self.rows: int = base.rows if base else 0
        self.blocks: list[tuple[int, ...]] = list(base.blocks) if base else []

    def block(self, **sizes: int) -> tuple[int, ...]:
        """Takes how many values each input has. The first should be the game's phase: training generalises over it."""
        self.blocks.append((self.rows, *sizes.values()))
        self.rows += math.prod(sizes.values())
        return self.blocks[-1]


def _row_in_block(builder: Ir, sizes: list[Ir], values: list[Ir]) -> Ir:
    """The values may be integers or SIMD chunks."""
    row = sizes[0].type(None)
    for size, value in zip(sizes, values, strict=True):
        last = builder.sub(size, size.type(1))
        row = builder.add(builder.mul(row, size), builder.select(builder.icmp_unsigned(">", value, last), last, value))
    return row


@intrinsic
def add_feature(_: Ir, features: Ir, count: Ir, block: Ir, values: Ir) -> Ir:
    """Appends a feature and returns the new count. A value that is too large for its block counts as the largest."""
    if len(block) != len(values) + 1:
        return None

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> Ir:
        first, *sizes = cgutils.unpack_tuple(builder, arguments[2])
        given = zip(cgutils.unpack_tuple(builder, arguments[3]), values, strict=True)
        row = _row_in_block(builder, sizes, [context.cast(builder, value, kind, types.int64) for value, kind in given])
        place = builder.gep(context.make_array(features)(context, builder, arguments[0]).data, [arguments[1]])
        builder.store(builder.trunc(builder.add(first, row), INT16), place)
        return builder.add(arguments[1], INT64(1))

    return types.int64(features, types.int64, block, values), emit


@intrinsic
def add_card_features(_: Ir, features: Ir, count: Ir, block: Ir, values: Ir) -> Ir:
    """Appends a feature for each of the first 52 lanes. Each value is a vector or an integer."""
    if len(block) != len(values) + 1:
        return None

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> Ir:
        numbers = [chunks_of(context, builder, n, types.int64)[0] for n in cgutils.unpack_tuple(builder, arguments[2])]
        typed = zip(cgutils.unpack_tuple(builder, arguments[3]), values, strict=True)
        (first, *sizes), given = numbers, (chunks_of(context, builder, *each) for each in typed)
        for address, *chunks in zip(chunk_addresses(context, builder, features, *arguments[:2]), *given, strict=True):
            builder.store(builder.add(first, _row_in_block(builder, sizes, chunks)), address, align=1)
        return builder.add(arguments[1], INT64(_CARDS))

    return types.int64(features, types.int64, block, values), emit


def _add_rows(builder: Ir, row: Callable[[Ir], Ir], count: Ir) -> Ir:
    total = cgutils.alloca_once_value(builder, _ROW(None))
    with cgutils.for_range(builder, count, start=INT64(1)) as loop:
        builder.store(builder.add(builder.load(total), row(loop.index)), total)
    return builder.load(total)


def _add_rows_by_words(builder: Ir, row: Callable[[Ir], Ir], count: Ir) -> Ir:
    """Without SIMD, adds four units in one word. The even units are also summed alone, to cancel the carries."""
    words = ir.VectorType(INT64, UNITS // 4)
    every_other = words(0xFFFF0000FFFF)
    whole, even = (cgutils.alloca_once_value(builder, words(None)) for _ in range(2))
    with cgutils.for_range(builder, count, start=INT64(1)) as loop:
        added = builder.bitcast(row(loop.index), words)
        builder.store(builder.add(builder.load(whole), added), whole)
        builder.store(builder.add(builder.load(even), builder.and_(added, every_other)), even)
    odd = builder.and_(builder.sub(builder.load(whole), builder.load(even)), builder.not_(every_other))
    return builder.bitcast(builder.or_(builder.and_(builder.load(even), every_other), odd), _ROW)


@intrinsic
def evaluate(_: Ir, weights: Ir, features: Ir, count: Ir) -> Ir:
    """The output, with twice a weight's binary places. LLVM would not vectorise a plain loop this well."""

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> Ir:
        wide = ir.VectorType(INT32, UNITS)
        rows = builder.bitcast(context.make_array(weights)(context, builder, arguments[0]).data, _ROW.as_pointer())
        listed = context.make_array(features)(context, builder, arguments[1]).data

        def row(place: Ir) -> Ir:
            index = builder.zext(builder.load(builder.gep(listed, [place])), INT64)
            return builder.load(builder.gep(rows, [index]), align=2)

        add_rows = _add_rows_by_words if WASM_BUILD == "plain" else _add_rows
        units = add_rows(builder, row, arguments[2])
        units = builder.select(builder.icmp_signed(">", units, _ROW(None)), units, _ROW(None))
        products = builder.mul(builder.sext(units, wide), builder.sext(row(INT64(0)), wide))
        return builder.sext(reduce_lanes(builder, products, builder.add), INT64)

    return types.int64(weights, features, types.int64), emit


@inlined
def bucket(value: int, width: int) -> int:
    """Coarsens an input: `value / width`, rounded down. The width is a power of two."""
    return value >> lowest_bit(width)


@inlined
def bucket_up(value: int, width: int) -> int:
    """As `bucket`, but rounded up."""
    return value + (width - 1) >> lowest_bit(width)
