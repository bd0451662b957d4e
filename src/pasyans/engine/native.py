"""The engine as machine code: compiled at its first use, kept on disk, and called through its flat entries."""

import ctypes
import hashlib
import os
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import llvmlite
import llvmlite.binding as llvm
import numpy as np
from platformdirs import user_cache_path

from pasyans.engine.build import engine_folder, llvm_ir, object_code, source_hash
from pasyans.engine.codes import CACHE_LINE, MAX_NUMBERS

Array: TypeAlias = np.ndarray[Any, Any]

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 4, ctypes.c_int32)
_CHECKSUM_BYTES = 32
_LOADING = threading.RLock()

_loaded: dict[tuple[str, str], llvm.ExecutionEngine] = {}


class Engine:
    """One part of a game's engine, with a memory of its own. Not for two threads at once."""

    def __init__(self, game: str, part: str, size: int = 0, weights: Array | None = None) -> None:
        """`size` is in bytes, and the system gives them only as they are used. By default, what the part needs."""
        load_part(game, part)
        self._game, self._part, self._numbers = game, part, np.empty(MAX_NUMBERS, np.int64)
        self.weights, self.memory = aligned_zeros(0) if weights is None else weights, aligned_zeros(0)
        self.memory = aligned_zeros(size or self.call(f"{part}_size")[0])

    def call(self, entry: str, numbers: Sequence[int] = (), data: bytes = b"") -> list[int]:
        self._numbers[: len(numbers)] = numbers
        memory, weights, answer = (each.ctypes.data for each in (self.memory, self.weights, self._numbers))
        count = _entry(self._game, self._part, entry)(memory, weights, data, answer, len(numbers))
        answered: list[int] = self._numbers[:count].tolist()
        return answered


def aligned_zeros(size: int) -> Array:
    """Bytes that start a cache line."""
    room = np.zeros(size + CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % CACHE_LINE :][:size]


def weights_file(game: str, part: str) -> Path:
    return engine_folder(game) / f"{part}.bin"


@cache
def weights_of(game: str, part: str, path: Path | None = None) -> Array:
    file = (path := path or weights_file(game, part)).read_bytes()
    weights = aligned_zeros(2 * int.from_bytes(file[:4], "little")).view(np.int16)
    if not Engine(game, part, 1, weights).call("read_weights", [len(file)], file)[0]:
        raise ValueError(f"The weights in {path} are damaged.")
    return weights


def load_part(game: str, part: str, on_compile: Callable[[], object] = lambda: None) -> None:
    """From the cache on disk, or else compiles it, after calling `on_compile`."""
    if (game, part) in _loaded:
        return
    with _LOADING:
        if (game, part) not in _loaded:
            # Each has a linker of its own, since the games' functions have the same names.
            linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
            linker.add_object_file(llvm.ObjectFileRef.from_data(_machine_code(game, part, on_compile)))
            linker.finalize_object()
            _loaded[game, part] = linker


@cache
def _entry(game: str, part: str, name: str) -> Callable[..., int]:
    return _ENTRY(_loaded[game, part].get_function_address(name))


def _machine_code(game: str, part: str, on_compile: Callable[[], object]) -> bytes:
    path = cache_file(game, part)
    if code := read_checked(path):
        return code
    import numba  # noqa: F401  # If it is missing, that is said before any promise to compile.

    on_compile()
    code = object_code(llvm_ir(game, [part]), _machine())
    with suppress(OSError):  # Then each run compiles. A shared temporary folder would let others plant code.
        write_checked(path, code)
    return code


def cache_file(game: str, part: str) -> Path:
    root = Path(os.environ.get("PASYANS_CACHE") or user_cache_path("pasyans", appauthor=False))
    made_from = (source_hash(game), llvmlite.__version__, llvm.get_process_triple(), *_processor())
    return root / f"{game}-{part}-{hashlib.sha256(repr(made_from).encode()).hexdigest()[:12]}"


def read_checked(path: Path) -> bytes:
    """Nothing, if the file is missing or is not as it was written."""
    with suppress(OSError):
        content = path.read_bytes()
        if hashlib.sha256(content[_CHECKSUM_BYTES:]).digest() == content[:_CHECKSUM_BYTES]:
            return content[_CHECKSUM_BYTES:]
    return b""


def write_checked(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder, path.name)).write_bytes(hashlib.sha256(content).digest() + content)
        draft.replace(path)


def _processor() -> tuple[str, str]:
    features = ""
    with suppress(RuntimeError):  # Some systems tell only the name.
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_host_cpu_name(), features


def _machine() -> llvm.TargetMachine:
    """With the settings of Numba's own."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*_processor(), opt=3, reloc=relocation, codemodel="jitdefault", jit=True)
