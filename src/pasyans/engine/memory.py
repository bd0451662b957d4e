"""Compiled code allocates nothing: a binding hands it a block of bytes, which it sees as one record."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils

from pasyans.engine.codes import CACHE_LINE
from pasyans.engine.intrinsics import INT64, intrinsic
from pasyans.engine.jit import Ir


def record(**fields: Any) -> np.dtype[np.void]:  # noqa: ANN401
    """A record whose fields each start a cache line. A field is a dtype, or a dtype and a shape."""
    formats = [np.dtype(field) for field in fields.values()]
    *offsets, size = np.cumsum([0, *(each.itemsize + -each.itemsize % CACHE_LINE for each in formats)]).tolist()
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size})


def named_integers(names: tuple[str, ...]) -> np.dtype[np.void]:
    """A record of integers that can be read by name, or all together as the array `values`."""
    formats: list[Any] = [*("i8" for _ in names), ("i8", len(names))]
    return np.dtype({"names": [*names, "values"], "formats": formats, "offsets": [*range(0, 8 * len(names), 8), 0]})


@intrinsic
def size_of(_: Ir, memory: Ir) -> Ir:
    return types.int64(memory), lambda *_: INT64(memory.size)


@intrinsic
def copy(_: Ir, target: Ir, source: Ir) -> Ir:
    """Copies a record. Numba's own assignment goes byte by byte, which LLVM speeds up only for some processors."""
    if target != source:
        return None

    def emit(_: Ir, builder: Ir, __: Ir, arguments: Ir) -> None:
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], INT64(source.size), 1)

    return types.void(target, source), emit


@intrinsic
def clear(_: Ir, memory: Ir) -> Ir:
    """Fills a record or an array with zeros."""

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> None:
        if isinstance(memory, types.Record):
            start, size = arguments[0], INT64(memory.size)
        else:
            array = context.make_array(memory)(context, builder, arguments[0])
            start, size = array.data, builder.mul(array.nitems, array.itemsize)
        cgutils.memset(builder, start, size, 0)

    return types.void(memory), emit


@intrinsic
def address_after(_: Ir, memory: Ir, offset: Ir) -> Ir:
    """The address of so many bytes past a record's end."""

    def emit(_: Ir, builder: Ir, __: Ir, arguments: Ir) -> Ir:
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        return builder.gep(start, [builder.add(INT64(memory.size), arguments[1])])

    return types.voidptr(memory, types.int64), emit


@intrinsic
def array_at(_: Ir, address: Ir, length: Ir, element: Ir) -> Ir:
    """An array over existing memory. Numba's own `carray` needs reference counts."""
    kind = types.Array(element.dtype, 1, "C")

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> Ir:
        array = context.make_array(kind)(context, builder)
        size = INT64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
        data = builder.bitcast(arguments[0], array.data.type)
        context.populate_array(array, data=data, shape=[arguments[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(address, types.int64, element), emit
