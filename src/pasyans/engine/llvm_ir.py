"""`python -m pasyans.engine.llvm_ir GAME PART…` compiles the parts with Numba, and prints their LLVM IR."""

import importlib
import sys
from collections.abc import Iterable

import llvmlite.binding as llvm
import numba
from numba import types

from pasyans.engine.codes import PARTS_WITH_WEIGHTS
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.jit import OPTIONS, Packed
from pasyans.engine.memory import size_of

# Numba would raise an error, such as a tuple's bad index, in Python. A browser has no Python, so the code traps.
_NO_PYTHON = """
define void @numba_gil_ensure(ptr %state) {
    call void @llvm.trap()
    unreachable
}
"""


def _memory_size(memory: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """The entry `PART_size`, which every part has."""
    numbers[0] = size_of(memory)
    return 1


def compile_to_ir(game: str, parts: Iterable[str]) -> str:
    """Every entry is a C function of its memory, weights, data, numbers and their count. Nothing else is exported."""
    whole, names = llvm.parse_assembly(_NO_PYTHON), dict[str, str]()
    pointers = types.CPointer(types.int16), types.voidptr, types.CPointer(types.int64)
    for part in parts:
        if part in PARTS_WITH_WEIGHTS:
            load_hooks(game, part)
        module = importlib.import_module(f"pasyans.engine.{part}.entries")
        memory = numba.from_dtype(module.memory_layout(load_hooks(game, "solver")))
        for name, entry in {f"{part}_size": _memory_size, **{each.__name__: each for each in module.ENTRIES}}.items():
            if name not in names.values():
                function = numba.cfunc(types.int32(memory, *pointers, types.int32), **OPTIONS)(entry)
                whole.link_in(llvm.parse_assembly(function.inspect_llvm()))
                names[function.native_name] = name
    for value in (*whole.functions, *whole.global_variables):
        if value.name in names:
            value.name = names[value.name]
        elif not value.is_declaration:
            value.linkage = "internal"
    return str(whole)


if __name__ == "__main__":
    sys.stdout.buffer.write(compile_to_ir(sys.argv[1], sys.argv[2:]).encode())
