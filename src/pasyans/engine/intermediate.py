"""`python -m pasyans.engine.intermediate GAME PART…` prints the entries as LLVM's intermediate code."""

import importlib
import sys
from collections.abc import Iterable

import llvmlite.binding as llvm
import numba
from numba import types

from pasyans.engine.coach.outlook import outlook_of
from pasyans.engine.compiling import OPTIONS
from pasyans.engine.game import game_of

# Numba would hand an error, such as a tuple's bad index, to Python. There may be none, so the code stops instead.
_NO_PYTHON = """
define void @numba_gil_ensure(ptr %state) {
    call void @llvm.trap()
    unreachable
}
"""


def intermediate_code(game: str, parts: Iterable[str]) -> str:
    """Every entry is a C function of its memory, weights, data, numbers and their count. Nothing else is visible."""
    outlook_of(game)
    whole, names = llvm.parse_assembly(_NO_PYTHON), dict[str, str]()
    for part in parts:
        module = importlib.import_module(f"pasyans.engine.{part}.entries")
        memory = numba.from_dtype(module.memory_for(game_of(game)))
        pointers = types.CPointer(types.int16), types.voidptr, types.CPointer(types.int64)
        for entry in module.ENTRIES:
            if entry.__name__ not in names.values():
                compiled = numba.cfunc(types.int32(memory, *pointers, types.int32), **OPTIONS)(entry)
                whole.link_in(llvm.parse_assembly(compiled.inspect_llvm()))
                names[compiled.native_name] = entry.__name__
    for value in (*whole.functions, *whole.global_variables):
        if value.name in names:
            value.name = names[value.name]
        elif not value.is_declaration:
            value.linkage = "internal"
    return str(whole)


if __name__ == "__main__":
    sys.stdout.buffer.write(intermediate_code(sys.argv[1], sys.argv[2:]).encode())
