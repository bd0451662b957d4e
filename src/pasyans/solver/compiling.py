"""How the solver's functions are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from platformdirs import user_cache_path

# A NumPy record or array as compiled code sees it. Numba checks these types; mypy cannot.
Packed: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., object])

# Compiled code never allocates, so it can do without reference counts, which would double its time.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED: Any = _OPTIONS | {"forceinline": True}
_UNWRAPPED: Any = {"no_cpython_wrapper": True}


def inner(function: _Function) -> _Function:
    """Compiles a function that only compiled code calls."""
    return cast(_Function, numba.njit(**INLINED, **_UNWRAPPED)(function))


def entry(function: _Function) -> _Function:
    """Compiles a function that Python calls, and keeps it on disk."""
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, _CACHE or ""
    try:
        return cast(_Function, numba.njit(cache=_CACHE is not None, nogil=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


def _cache_folder() -> str | None:
    """Numba notices a change only in an entry's own file, so the folder is named after all the sources."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    root = Path(os.environ.get("PASYANS_CACHE") or user_cache_path("pasyans", appauthor=False))
    folder = root / f"solver-{hashlib.sha256(sources).hexdigest()[:12]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None  # Each run compiles. A shared temporary folder would let others plant code.
    return str(folder)


_CACHE = _cache_folder()
