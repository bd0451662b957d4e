"""SIMD for compiled code: a vector of 64 lanes of 16 bits, one lane for each card.

A vector takes Python's operators, with another vector or with an integer. A comparison gives 1 or 0 in each lane.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from pasyans.engine.intrinsics import INT16, INT32, INT64, WASM_BUILD, intrinsic
from pasyans.engine.jit import Ir

Vector: TypeAlias = Any

WIDTH = 64
# A vector is stored in chunks of this many lanes. For WebAssembly, LLVM compiles a wider comparison lane by lane.
_CHUNK_WIDTH = 8 if WASM_BUILD else WIDTH
_STARTS = range(0, WIDTH, _CHUNK_WIDTH)
_CHUNK = ir.VectorType(INT16, _CHUNK_WIDTH)
_ZEROS = _CHUNK(None)


class _VectorType(types.Type):
    """A vector's type in Numba."""


_VECTOR = _VectorType("vector")
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_CHUNK, len(_STARTS)))
)


def _shuffle(builder: Ir, chunk: Ir, sources: Sequence[int], second: Ir = None) -> Ir:
    places = ir.VectorType(INT32, len(sources))(list(sources))
    return builder.shuffle_vector(chunk, second or chunk.type(None), places)


def reduce_lanes(builder: Ir, chunk: Ir, join: Callable[[Ir, Ir], Ir]) -> Ir:
    """Joins all lanes into one number, half with half. For WebAssembly, LLVM's own reduction goes lane by lane."""
    while (size := chunk.type.count) > 1:
        chunk = join(_shuffle(builder, chunk, range(size // 2)), _shuffle(builder, chunk, range(size // 2, size)))
    return builder.extract_element(chunk, INT32(0))


def chunks_of(context: Ir, builder: Ir, value: Ir, kind: Ir) -> list[Ir]:
    """The chunks of a vector, or of an integer that is repeated in every lane."""
    if kind == _VECTOR:
        return cgutils.unpack_tuple(builder, value)
    first = builder.insert_element(_ZEROS, context.cast(builder, value, kind, types.int16), INT32(0))
    return [_shuffle(builder, first, [0] * _CHUNK_WIDTH)] * len(_STARTS)


def chunk_addresses(context: Ir, builder: Ir, kind: Ir, array: Ir, start: Ir) -> list[Ir]:
    """Of the vector that begins at index `start` of an array."""
    data = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    return [builder.bitcast(builder.gep(data, [INT64(first)]), _CHUNK.as_pointer()) for first in _STARTS]


def _lane_by_lane(emit: Callable[..., Ir]) -> Callable[..., Ir]:
    def lower(context: Ir, builder: Ir, signature: Ir, arguments: Ir) -> Ir:
        operands = (chunks_of(context, builder, *each) for each in zip(arguments, signature.args, strict=True))
        return cgutils.pack_array(builder, [emit(builder, *chunks) for chunks in zip(*operands, strict=True)])

    return lower


def _define(function: Any, emit: Callable[..., Ir]) -> Any:  # noqa: ANN401
    type_callable(function)(lambda _: lambda left, right: _VECTOR if _VECTOR in (left, right) else None)
    for other in (_VectorType, types.Integer, types.Boolean):
        lower_builtin(function, _VectorType, other)(_lane_by_lane(emit))
        if other is not _VectorType:
            lower_builtin(function, other, _VectorType)(_lane_by_lane(emit))
    return function


def _comparison(sign: str) -> Callable[..., Ir]:
    return lambda builder, left, right: builder.zext(builder.icmp_signed(sign, left, right), _CHUNK)


def _min_or_max(sign: str) -> Callable[[Vector, Vector], Vector]:
    def emit(builder: Ir, left: Ir, right: Ir) -> Ir:
        return builder.select(builder.icmp_signed(sign, left, right), left, right)

    defined: Callable[[Vector, Vector], Vector] = _define(lambda left, right: None, emit)
    return defined


for _name in ("add", "sub", "mul", "and_", "or_"):
    _define(getattr(operator, _name), getattr(ir.IRBuilder, _name))
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _define(getattr(operator, _name), _comparison(_sign))

minimum, maximum = _min_or_max("<"), _min_or_max(">")


@intrinsic
def select(_: Ir, test: Ir, if_so: Ir, if_not: Ir) -> Ir:
    def emit(builder: Ir, test: Ir, *choices: Ir) -> Ir:
        return builder.select(builder.icmp_signed("!=", test, _ZEROS), *choices)

    return _VECTOR(test, if_so, if_not), _lane_by_lane(emit)


@intrinsic
def load(_: Ir, array: Ir) -> Ir:
    """From an array of 64 numbers of 16 bits."""
    if array.dtype != types.int16:
        return None

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> Ir:
        addresses = chunk_addresses(context, builder, array, arguments[0], INT64(0))
        return cgutils.pack_array(builder, [builder.load(address, align=1) for address in addresses])

    return _VECTOR(array), emit


@intrinsic
def store(_: Ir, array: Ir, value: Ir) -> Ir:
    if array.dtype != types.int16:
        return None

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> None:
        addresses = chunk_addresses(context, builder, array, arguments[0], INT64(0))
        for chunk, address in zip(chunks_of(context, builder, arguments[1], value), addresses, strict=True):
            builder.store(chunk, address, align=1)

    return types.void(array, value), emit


@intrinsic
def bitmask(_: Ir, vector: Ir) -> Ir:
    """A bit for each lane that is not 0."""

    def emit(_: Ir, builder: Ir, __: Ir, arguments: Ir) -> Ir:
        bits = INT64(0)
        for first, chunk in zip(_STARTS, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
            some = builder.bitcast(builder.icmp_signed("!=", chunk, _ZEROS), ir.IntType(_CHUNK_WIDTH))
            bits = builder.or_(bits, builder.shl(builder.zext(some, INT64), INT64(first)))
        return bits

    return types.int64(_VECTOR), emit


@intrinsic
def reduce_or(_: Ir, vector: Ir) -> Ir:
    """The bitwise OR of all lanes."""

    def emit(_: Ir, builder: Ir, __: Ir, arguments: Ir) -> Ir:
        chunk = reduce(builder.or_, cgutils.unpack_tuple(builder, arguments[0]))
        return builder.zext(reduce_lanes(builder, chunk, builder.or_), INT64)

    return types.int64(_VECTOR), emit


def shuffle(source: Callable[[int], int]) -> Callable[[Vector], Vector]:
    """Makes a function that fills each lane from lane `source(lane)`, or with 0 if there is no such lane."""
    sources = [place if 0 <= place < WIDTH else WIDTH for place in map(source, range(WIDTH))]

    def emit(_: Ir, builder: Ir, __: Ir, arguments: Ir) -> Ir:
        chunks, taken = [*cgutils.unpack_tuple(builder, arguments[0]), _ZEROS], []
        for first in _STARTS:
            wanted, chunk = [divmod(place, _CHUNK_WIDTH) for place in sources[first:][:_CHUNK_WIDTH]], _ZEROS
            for used in sorted({index for index, _ in wanted}):
                places = [_CHUNK_WIDTH + lane if index == used else own for own, (index, lane) in enumerate(wanted)]
                chunk = _shuffle(builder, chunk, places, chunks[used])
            taken.append(chunk)
        return cgutils.pack_array(builder, taken)

    built: Callable[[Vector], Vector] = intrinsic(lambda _, vector: (_VECTOR(_VECTOR), emit))
    return built
