"""Processor instructions that Python has no operators for, and integer casts and hashing."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from pasyans.engine.jit import Ir, Packed, inlined

WASM_BUILD = os.environ.get("PASYANS_WASM_BUILD")  # "simd" or "plain", while `wasm.py` is making one.

INT64, INT32, INT16 = ir.IntType(64), ir.IntType(32), ir.IntType(16)

# Numba turns a mix of signed and unsigned integers into floating point, so compiled code casts them.
# It also compiles a function anew for each literal argument, unless that is passed as `signed(0)`.
signed: Callable[[Packed], Any] = np.int64
unsigned: Callable[[Packed], Any] = np.uint64

intrinsic: Callable[[Callable[..., object]], Any] = extending.intrinsic


def _unary(emit: Callable[[Ir, Ir], Ir]) -> Callable[[int], int]:
    def typed(_: Ir, bits: Ir) -> Ir:
        return types.int64(types.int64), lambda _, builder, __, arguments: emit(builder, arguments[0])

    built: Callable[[int], int] = intrinsic(typed)
    return built


count_bits = _unary(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _unary(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))  # 64 if there is none.
highest_bit = _unary(lambda builder, bits: builder.sub(INT64(63), builder.ctlz(bits, cgutils.false_bit)))


@intrinsic
def prefetch(_: Ir, array: Ir, index: Ir) -> Ir:
    """Starts to load an element, so that the wait for memory overlaps other work."""

    def emit(context: Ir, builder: Ir, _: Ir, arguments: Ir) -> None:
        element = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(element, cgutils.voidptr_t), INT32(0), INT32(3), INT32(1)])

    return types.void(array, types.int64), emit


@intrinsic
def never_inline(_: Ir) -> Ir:
    """Marks the function that calls it. Numba has no option for this."""
    return types.void(), lambda _, builder, *__: builder.function.attributes.add("noinline")


@inlined
def mix_bits(value: Packed) -> Packed:
    """A hash, the last step of SplitMix64: no two values share a result, and each of its bits depends on all."""
    bits = unsigned(value)
    bits = (bits ^ bits >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return bits ^ bits >> unsigned(31)
