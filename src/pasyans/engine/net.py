"""The learnt part of an estimate: a network with one hidden layer, in whole numbers so that machines agree.

A game lists what is true of a position, each fact as a row of weights. The rows are summed, negative units are
dropped, and the first row of the list weighs the rest into one number.
"""

import math
from collections.abc import Callable

from llvmlite import ir
from numba import types
from numba.core import cgutils

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import addresses_of, fold, vectors_of
from pasyans.engine.machine import HALF, SHORT, WASM_BUILD, WORD, instruction

UNITS = 32
MOST_FACTS = 384
WEIGHT_BITS = 9  # Binary places of a weight.
COST_BITS = 4  # A cost lower by 2 ** COST_BITS means e times the odds of lying on a winning line.

_CARDS = 52
_ROW = ir.VectorType(SHORT, UNITS)


class Facts:
    """Hands out rows: a block for each kind of fact, with a row for each mix of its values."""

    def __init__(self, base: "Facts | None" = None) -> None:
        """A network that is told some of another's facts starts with all of its blocks."""
        self.rows: int = base.rows if base else 0
        self.blocks: list[tuple[int, ...]] = list(base.blocks) if base else []

    def block(self, *sizes: int) -> tuple[int, ...]:
        """The first value should tell how far the game has got: tuning shares what it learns across that one."""
        self.blocks.append((self.rows, *sizes))
        self.rows += math.prod(sizes)
        return self.blocks[-1]


def _row(builder: Packed, sizes: list[Packed], values: list[Packed]) -> Packed:
    """Within a block, for numbers or for vectors of them."""
    row = sizes[0].type(None)
    for size, value in zip(sizes, values, strict=True):
        last = builder.sub(size, size.type(1))
        row = builder.add(builder.mul(row, size), builder.select(builder.icmp_unsigned(">", value, last), last, value))
    return row


@instruction
def note(_: Packed, facts: Packed, count: Packed, block: Packed, values: Packed) -> Packed:
    """Adds a fact to the list and returns the new count. A value beyond its block's size counts as the last."""
    if len(block) != len(values) + 1:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        first, *sizes = cgutils.unpack_tuple(builder, arguments[2])
        given = zip(cgutils.unpack_tuple(builder, arguments[3]), values, strict=True)
        row = _row(builder, sizes, [context.cast(builder, value, kind, types.int64) for value, kind in given])
        place = builder.gep(context.make_array(facts)(context, builder, arguments[0]).data, [arguments[1]])
        builder.store(builder.trunc(builder.add(first, row), SHORT), place)
        return builder.add(arguments[1], WORD(1))

    return types.int64(facts, types.int64, block, values), emit


@instruction
def note_cards(_: Packed, facts: Packed, count: Packed, block: Packed, values: Packed) -> Packed:
    """As `note`, where values may be lanes: a fact for each of the first 52."""
    if len(block) != len(values) + 1:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        numbers = [vectors_of(context, builder, n, types.int64)[0] for n in cgutils.unpack_tuple(builder, arguments[2])]
        given = (
            vectors_of(context, builder, *each)
            for each in zip(cgutils.unpack_tuple(builder, arguments[3]), values, strict=True)
        )
        first, *sizes = numbers
        for address, *vectors in zip(addresses_of(context, builder, facts, *arguments[:2]), *given, strict=True):
            builder.store(builder.add(first, _row(builder, sizes, vectors)), address, align=1)
        return builder.add(arguments[1], WORD(_CARDS))

    return types.int64(facts, types.int64, block, values), emit


def _add_rows(builder: Packed, row: Callable[[Packed], Packed], count: Packed) -> Packed:
    total = cgutils.alloca_once_value(builder, _ROW(None))
    with cgutils.for_range(builder, count, start=WORD(1)) as loop:
        builder.store(builder.add(builder.load(total), row(loop.index)), total)
    return builder.load(total)


def _add_rows_by_words(builder: Packed, row: Callable[[Packed], Packed], count: Packed) -> Packed:
    """With no SIMD, four units at a time. Every other one is also summed apart, which tells what each has carried."""
    words = ir.VectorType(WORD, UNITS // 4)
    every_other = words(0xFFFF0000FFFF)
    whole, even = (cgutils.alloca_once_value(builder, words(None)) for _ in range(2))
    with cgutils.for_range(builder, count, start=WORD(1)) as loop:
        added = builder.bitcast(row(loop.index), words)
        builder.store(builder.add(builder.load(whole), added), whole)
        builder.store(builder.add(builder.load(even), builder.and_(added, every_other)), even)
    odd = builder.and_(builder.sub(builder.load(whole), builder.load(even)), builder.not_(every_other))
    return builder.bitcast(builder.or_(builder.and_(builder.load(even), every_other), odd), _ROW)


@instruction
def output(_: Packed, weights: Packed, facts: Packed, count: Packed) -> Packed:
    """With twice a weight's binary places. A row is added in one instruction, which a plain loop does not get."""

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        wide = ir.VectorType(HALF, UNITS)
        rows = builder.bitcast(context.make_array(weights)(context, builder, arguments[0]).data, _ROW.as_pointer())
        listed = context.make_array(facts)(context, builder, arguments[1]).data

        def row(place: Packed) -> Packed:
            index = builder.zext(builder.load(builder.gep(listed, [place])), WORD)
            return builder.load(builder.gep(rows, [index]), align=2)

        add_rows = _add_rows_by_words if WASM_BUILD == "plain" else _add_rows
        units = add_rows(builder, row, arguments[2])
        units = builder.select(builder.icmp_signed(">", units, _ROW(None)), units, _ROW(None))
        products = builder.mul(builder.sext(units, wide), builder.sext(row(WORD(0)), wide))
        return builder.sext(fold(builder, products, builder.add), WORD)

    return types.int64(weights, facts, types.int64), emit


@inner
def weigh(weights: Packed, facts: Packed, count: int) -> int:
    """The network's share of a cost."""
    return output(weights, facts, count) >> 2 * WEIGHT_BITS - COST_BITS
