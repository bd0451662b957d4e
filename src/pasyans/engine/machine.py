"""Processor instructions that Python has no words for."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from pasyans.engine.compiling import Packed, inner

WASM_BUILD = os.environ.get("PASYANS_WASM_BUILD")  # "simd" or "plain", while `wasm.py` is making one.

WORD, HALF, SHORT = ir.IntType(64), ir.IntType(32), ir.IntType(16)

# Numba turns a mix of signed and unsigned words into floating point, so compiled code says which it means.
signed: Callable[[Packed], Any] = np.int64
unsigned: Callable[[Packed], Any] = np.uint64

instruction: Callable[[Callable[..., object]], Any] = intrinsic


def _on_a_word(emit: Callable[[Packed, Packed], Packed]) -> Callable[[int], int]:
    def typed(_: Packed, bits: Packed) -> Packed:
        return types.int64(types.int64), lambda _, builder, __, arguments: emit(builder, arguments[0])

    built: Callable[[int], int] = instruction(typed)
    return built


count_bits = _on_a_word(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _on_a_word(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))  # 64 if there is none.
highest_bit = _on_a_word(lambda builder, bits: builder.sub(WORD(63), builder.ctlz(bits, cgutils.false_bit)))


@instruction
def prefetch(_: Packed, array: Packed, index: Packed) -> Packed:
    """Starts to load an element, so that the wait for memory overlaps other work."""

    def emit(context: Packed, builder: Packed, _: Packed, arguments: Packed) -> None:
        element = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, HALF, HALF, HALF])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(element, cgutils.voidptr_t), HALF(0), HALF(3), HALF(1)])

    return types.void(array, types.int64), emit


@inner
def scramble(value: Packed) -> Packed:
    """SplitMix64's finisher: no two values share a result, and each bit of it depends on every bit given."""
    bits = unsigned(value)
    bits = (bits ^ bits >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return bits ^ bits >> unsigned(31)


@inner
def count_by_fours(bits: int) -> int:
    """Each four bits replaced by how many of them are set: for a set of cards, how many it has of each rank."""
    pairs = bits - (bits >> 1 & 0x5555555555555555)
    return (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333)
