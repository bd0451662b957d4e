"""The decorators that mark the engine's functions for Numba."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba

Packed: TypeAlias = Any  # A NumPy record or array in compiled code. Numba checks these types; mypy cannot.
Ir: TypeAlias = Any  # A type, value or builder of Numba's or LLVM's, in a function that generates code.

_Function = TypeVar("_Function", bound=Callable[..., object])

# Compiled code never allocates, so it can do without reference counts, which would double its time.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
INLINED_OPTIONS: Any = OPTIONS | {"forceinline": True, "no_cfunc_wrapper": True}
_UNWRAPPED: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def inlined(function: _Function) -> _Function:
    """Compiles a function of a hot loop, to be inlined wherever it is called."""
    return cast(_Function, numba.njit(**INLINED_OPTIONS | _UNWRAPPED)(function))


def compiled(function: _Function) -> _Function:
    """Compiles a function that is called too seldom to be worth inlining."""
    return cast(_Function, numba.njit(**OPTIONS, **_UNWRAPPED)(function))
