"""Sixty-four small numbers, one for each card, that compiled code works on at once with vector instructions.

Lanes take Python's operators, with each other and with whole numbers; a comparison gives 1 or 0 in each lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from pasyans.engine.compiling import Packed
from pasyans.engine.machine import HALF, SHORT, WORD, instruction

Lanes: TypeAlias = Any

WIDTH = 64
_VECTOR = ir.VectorType(SHORT, WIDTH)


class _LanesType(types.Type):
    """What Numba calls them."""


LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffle(builder: Packed, vector: Packed, sources: list[int]) -> Packed:
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(HALF, WIDTH)(sources))


def widen(context: Packed, builder: Packed, value: Packed, kind: Packed) -> Packed:
    """Lanes as they are, or a number in every lane."""
    if kind == LANES:
        return value
    first = builder.insert_element(_VECTOR(None), context.cast(builder, value, kind, types.int16), HALF(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _define(function: Any, emit: Callable[..., Packed]) -> Any:  # noqa: ANN401
    def lower(context: Packed, builder: Packed, signature: Packed, arguments: Packed) -> Packed:
        return emit(builder, *(widen(context, builder, *each) for each in zip(arguments, signature.args, strict=True)))

    type_callable(function)(lambda _: lambda left, right: LANES if LANES in (left, right) else None)
    for other in (_LanesType, types.Integer, types.Boolean):
        lower_builtin(function, _LanesType, other)(lower)
        if other is not _LanesType:
            lower_builtin(function, other, _LanesType)(lower)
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
    def emit(context: Packed, builder: Packed, signature: Packed, arguments: Packed) -> Packed:
        test, *choices = (widen(context, builder, *each) for each in zip(arguments, signature.args, strict=True))
        return builder.select(builder.icmp_signed("!=", test, _VECTOR(None)), *choices)

    return LANES(test, if_so, if_not), emit


def address(context: Packed, builder: Packed, kind: Packed, array: Packed, start: Packed) -> Packed:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


@instruction
def load(_: Packed, array: Packed) -> Packed:
    """From an array of 64 numbers of 16 bits."""
    if array.dtype != types.int16:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        return builder.load(address(context, builder, array, arguments[0], WORD(0)), align=1)

    return LANES(array), emit


@instruction
def store(_: Packed, array: Packed, value: Packed) -> Packed:
    if array.dtype != types.int16:
        return None

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> None:
        place = address(context, builder, array, arguments[0], WORD(0))
        builder.store(widen(context, builder, arguments[1], value), place, align=1)

    return types.void(array, value), emit


@instruction
def bits_of(_: Packed, lanes: Packed) -> Packed:
    """A bit for each lane that is not 0."""

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        return builder.bitcast(builder.icmp_signed("!=", arguments[0], _VECTOR(None)), WORD)

    return types.int64(LANES), emit


@instruction
def union(_: Packed, lanes: Packed) -> Packed:
    """The bits that any lane has."""

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        name = f"llvm.vector.reduce.or.v{WIDTH}i16"
        reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(SHORT, [_VECTOR]), name)
        return builder.zext(builder.call(reduce, arguments), WORD)

    return types.int64(LANES), emit


def taken_from(source: Callable[[int], int]) -> Callable[[Lanes], Lanes]:
    """Makes an instruction that fills each lane from the lane `source` names, or with 0 if there is no such lane."""
    sources = [place if 0 <= place < WIDTH else WIDTH for place in map(source, range(WIDTH))]

    def typed(_: Packed, lanes: Packed) -> Packed:
        return LANES(LANES), lambda _, builder, __, arguments: _shuffle(builder, arguments[0], sources)

    built: Callable[[Lanes], Lanes] = instruction(typed)
    return built
