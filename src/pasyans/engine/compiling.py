"""How the engine's functions are marked for Numba."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba.extending import overload

# A NumPy record or array as compiled code sees it. Numba checks these types; mypy cannot.
Packed: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., object])

# Compiled code never allocates, so it can do without reference counts, which would double its time.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
_UNWRAPPED: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_INLINED: Any = OPTIONS | {"forceinline": True, "no_cfunc_wrapper": True}


def inner(function: _Function) -> _Function:
    """Compiles a function of a search, to be inlined wherever it is called."""
    return cast(_Function, numba.njit(**_INLINED | _UNWRAPPED)(function))


def outer(function: _Function) -> _Function:
    """Compiles a function that is called too seldom to be worth inlining."""
    return cast(_Function, numba.njit(**OPTIONS, **_UNWRAPPED)(function))


def by_table(games: Mapping[object, object], name: str) -> Callable[..., Any]:
    """A call that is bound at compile time to a game's function or constant, by the type of its first argument."""

    def call(table: Packed, *arguments: Packed) -> Packed:
        raise NotImplementedError(f"{name} is for compiled code")

    def bind(table: Packed, *arguments: Packed) -> Packed:
        part = getattr(games[table], name)
        if callable(part):
            return lambda table, *arguments: part(table, *arguments)
        return lambda table, *arguments: part

    call.__name__ = call.__qualname__ = name
    overload(call, jit_options=_INLINED, strict=False)(bind)
    return call
