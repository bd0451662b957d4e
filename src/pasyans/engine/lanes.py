"""Sixty-four small numbers, one for each card, that compiled code works on at once with vector instructions.

Lanes take Python's operators, with each other and with whole numbers; a comparison gives 1 or 0 in each lane.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from pasyans.engine.compiling import Packed
from pasyans.engine.machine import HALF, SHORT, WASM_BUILD, WORD, instruction

Lanes: TypeAlias = Any

WIDTH = 64
# Lanes are kept as several vectors of this many. For WebAssembly, LLVM takes a comparison of over eight one by one.
_VECTOR_WIDTH = 8 if WASM_BUILD else WIDTH
_STARTS = range(0, WIDTH, _VECTOR_WIDTH)
_VECTOR = ir.VectorType(SHORT, _VECTOR_WIDTH)
_ZEROS = _VECTOR(None)


class _LanesType(types.Type):
    """What Numba calls them."""


LANES = _LanesType("lanes")
register_model(_LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_VECTOR, len(_STARTS)))
)


def _shuffle(builder: Packed, vector: Packed, sources: Sequence[int], second: Packed = None) -> Packed:
    places = ir.VectorType(HALF, len(sources))(list(sources))
    return builder.shuffle_vector(vector, second or vector.type(None), places)


def fold(builder: Packed, vector: Packed, join: Callable[[Packed, Packed], Packed]) -> Packed:
    """Joins a vector's numbers into one, half with half. For WebAssembly, LLVM's own way takes them one by one."""
    while (size := vector.type.count) > 1:
        vector = join(_shuffle(builder, vector, range(size // 2)), _shuffle(builder, vector, range(size // 2, size)))
    return builder.extract_element(vector, HALF(0))


def vectors_of(context: Packed, builder: Packed, value: Packed, kind: Packed) -> list[Packed]:
    """Lanes as they are, or a number in every lane."""
    if kind == LANES:
        return cgutils.unpack_tuple(builder, value)
    first = builder.insert_element(_ZEROS, context.cast(builder, value, kind, types.int16), HALF(0))
    return [_shuffle(builder, first, [0] * _VECTOR_WIDTH)] * len(_STARTS)


def addresses_of(context: Packed, builder: Packed, kind: Packed, array: Packed, start: Packed) -> list[Packed]:
    """For each vector of the lanes that begin at this place of an array."""
    data = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    return [builder.bitcast(builder.gep(data, [WORD(first)]), _VECTOR.as_pointer()) for first in _STARTS]


def _lane_by_lane(emit: Callable[..., Packed]) -> Callable[..., Packed]:
    def lower(context: Packed, builder: Packed, signature: Packed, arguments: Packed) -> Packed:
        operands = (vectors_of(context, builder, *each) for each in zip(arguments, signature.args, strict=True))
        return cgutils.pack_array(builder, [emit(builder, *vectors) for vectors in zip(*operands, strict=True)])

    return lower


def _define(function: Any, emit: Callable[..., Packed]) -> Any:  # noqa: ANN401
    type_callable(function)(lambda _: lambda left, right: LANES if LANES in (left, right) else None)
    for other in (_LanesType, types.Integer, types.Boolean):
        lower_builtin(function, _LanesType, other)(_lane_by_lane(emit))
        if other is not _LanesType:
            lower_builtin(function, other, _LanesType)(_lane_by_lane(emit))
    return function


def _comparison(sign: str) -> Callable[..., Packed]:
    return lambda builder, left, right: builder.zext(builder.icmp_signed(sign, left, right), _VECTOR)


def _extreme(sign: str) -> Callable[[Lanes, Lanes], Lanes]:
    def emit(builder: Packed, left: Packed, right: Packed) -> Packed:
        return builder.select(builder.icmp_signed(sign, left, right), left, right)

    defined: Callable[[Lanes, Lanes], Lanes] = _define(lambda left, right: None, emit)
    return defined


for _name in ("add", "sub", "mul", "and_", "or_"):
    _define(getattr(operator, _name), getattr(ir.IRBuilder, _name))
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _define(getattr(operator, _name), _comparison(_sign))

least, most = _extreme("<"), _extreme(">")


@instruction
def choose(_: Packed, test: Packed, if_so: Packed, if_not: Packed) -> Packed:
    def emit(builder: Packed, test: Packed, *choices: Packed) -> Packed:
        return builder.select(builder.icmp_signed("!=", test, _ZEROS), *choices)

    return LANES(test, if_so, if_not), _lane_by_lane(emit)


@instruction
def load(_: Packed, array: Packed) -> Packed:
    """From an array of 64 numbers of 16 bits."""
    if array.dtype != types.int16:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        addresses = addresses_of(context, builder, array, arguments[0], WORD(0))
        return cgutils.pack_array(builder, [builder.load(address, align=1) for address in addresses])

    return LANES(array), emit


@instruction
def store(_: Packed, array: Packed, value: Packed) -> Packed:
    if array.dtype != types.int16:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> None:
        addresses = addresses_of(context, builder, array, arguments[0], WORD(0))
        for vector, address in zip(vectors_of(context, builder, arguments[1], value), addresses, strict=True):
            builder.store(vector, address, align=1)

    return types.void(array, value), emit


@instruction
def bits_of(_: Packed, lanes: Packed) -> Packed:
    """A bit for each lane that is not 0."""

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        bits = WORD(0)
        for first, vector in zip(_STARTS, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
            some = builder.bitcast(builder.icmp_signed("!=", vector, _ZEROS), ir.IntType(_VECTOR_WIDTH))
            bits = builder.or_(bits, builder.shl(builder.zext(some, WORD), WORD(first)))
        return bits

    return types.int64(LANES), emit


@instruction
def union(_: Packed, lanes: Packed) -> Packed:
    """The bits that any lane has."""

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        vector = reduce(builder.or_, cgutils.unpack_tuple(builder, arguments[0]))
        return builder.zext(fold(builder, vector, builder.or_), WORD)

    return types.int64(LANES), emit


def taken_from(source: Callable[[int], int]) -> Callable[[Lanes], Lanes]:
    """Makes an instruction that fills each lane from the lane `source` names, or with 0 if there is no such lane."""
    sources = [place if 0 <= place < WIDTH else WIDTH for place in map(source, range(WIDTH))]

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        vectors, taken = [*cgutils.unpack_tuple(builder, arguments[0]), _ZEROS], []
        for first in _STARTS:
            wanted, vector = [divmod(place, _VECTOR_WIDTH) for place in sources[first:][:_VECTOR_WIDTH]], _ZEROS
            for used in sorted({index for index, _ in wanted}):
                places = [_VECTOR_WIDTH + lane if index == used else own for own, (index, lane) in enumerate(wanted)]
                vector = _shuffle(builder, vector, places, vectors[used])
            taken.append(vector)
        return cgutils.pack_array(builder, taken)

    built: Callable[[Lanes], Lanes] = instruction(lambda _, lanes: (LANES(LANES), emit))
    return built
