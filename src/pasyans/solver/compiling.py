"""How the solver's and the coach's functions are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba.core import event
from numba.extending import overload
from platformdirs import user_cache_path

# A NumPy record or array as compiled code sees it. Numba checks these types; mypy cannot.
Packed: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., object])

# Compiled code never allocates, so it can do without reference counts, which would double its time.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED: Any = _OPTIONS | {"forceinline": True}
_UNWRAPPED: Any = {"no_cpython_wrapper": True}


def inner(function: _Function) -> _Function:
    """Compiles a function that only compiled code calls."""
    return cast(_Function, numba.njit(**_INLINED, **_UNWRAPPED)(function))


def entry(function: _Function) -> _Function:
    """Compiles a function that Python calls, and keeps it on disk."""
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, folder or ""
    try:
        return cast(_Function, numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


def by_table(games: Mapping[object, object], name: str) -> Callable[..., Any]:
    """A call that is bound at compile time to a function of one game, by the type of its first argument."""

    def call(table: Packed, *arguments: Packed) -> Packed:
        raise NotImplementedError(f"{name} is for compiled code")

    def bind(table: Packed, *arguments: Packed) -> Packed:
        function = getattr(games[table], name)
        return lambda table, *arguments: function(table, *arguments)

    call.__name__ = call.__qualname__ = name
    overload(call, jit_options=_INLINED, strict=False)(bind)
    return call


@contextmanager
def announced(on_compile: Callable[[], object]) -> Iterator[None]:
    """Calls `on_compile` before the first function that is not found on disk is compiled."""
    with event.install_listener("numba:compile", _FirstCompile(on_compile)):
        yield


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], object]) -> None:
        self._untold = [tell]

    def on_start(self, event: event.Event) -> None:
        if self._untold:
            self._untold.pop()()

    def on_end(self, event: event.Event) -> None:
        """Numba asks for both."""


@cache
def _cache_folder(package: Path) -> str | None:
    """Numba notices a change only in an entry's own file, so the folder is named after all that an entry may call."""
    paths = {*Path(__file__).parent.rglob("*.py"), *package.rglob("*.py")}
    sources = b"".join(path.read_bytes() for path in sorted(paths))
    root = Path(os.environ.get("PASYANS_CACHE") or user_cache_path("pasyans", appauthor=False))
    folder = root / f"{package.name}-{hashlib.sha256(sources).hexdigest()[:12]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None  # Each run compiles. A shared temporary folder would let others plant code.
    return str(folder)
