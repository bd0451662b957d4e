"""Compiled code allocates nothing: a binding hands it a block of bytes, which it sees as one record."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils

from pasyans.engine.codes import CACHE_LINE
from pasyans.engine.compiling import Packed
from pasyans.engine.machine import WORD, instruction


def record(**fields: Any) -> np.dtype[np.void]:  # noqa: ANN401
    """A field is a dtype, or a dtype and a shape. Each starts a cache line."""
    formats = [np.dtype(field) for field in fields.values()]
    *offsets, size = np.cumsum([0, *(each.itemsize + -each.itemsize % CACHE_LINE for each in formats)]).tolist()
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size})


def numbers_named(names: tuple[str, ...]) -> np.dtype[np.void]:
    """Whole numbers that can be read by name, and written together as `every`."""
    formats: list[Any] = [*("i8" for _ in names), ("i8", len(names))]
    return np.dtype({"names": [*names, "every"], "formats": formats, "offsets": [*range(0, 8 * len(names), 8), 0]})


@instruction
def size_of(_: Packed, memory: Packed) -> Packed:
    return types.int64(memory), lambda *_: WORD(memory.size)


@instruction
def copy(_: Packed, target: Packed, source: Packed) -> Packed:
    """Of a record. Numba's own assignment goes byte by byte, which only some processors' compilers put right."""
    if target != source:
        return None

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> None:
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], WORD(source.size), 1)

    return types.void(target, source), emit


@instruction
def clear(_: Packed, memory: Packed) -> Packed:
    """Fills a record or an array with zeros."""

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> None:
        if isinstance(memory, types.Record):
            start, size = arguments[0], WORD(memory.size)
        else:
            array = context.make_array(memory)(context, builder, arguments[0])
            start, size = array.data, builder.mul(array.nitems, array.itemsize)
        cgutils.memset(builder, start, size, 0)

    return types.void(memory), emit


@instruction
def beyond(_: Packed, memory: Packed, offset: Packed) -> Packed:
    """The address of so many bytes past a record's end."""

    def emit(_: Packed, builder: Packed, __: Packed, arguments: Packed) -> Packed:
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        return builder.gep(start, [builder.add(WORD(memory.size), arguments[1])])

    return types.voidptr(memory, types.int64), emit


@instruction
def array_at(_: Packed, address: Packed, length: Packed, element: Packed) -> Packed:
    """Numba's `carray` needs reference counts."""
    kind = types.Array(element.dtype, 1, "C")

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> Packed:
        array = context.make_array(kind)(context, builder)
        size = WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
        data = builder.bitcast(arguments[0], array.data.type)
        context.populate_array(array, data=data, shape=[arguments[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(address, types.int64, element), emit
