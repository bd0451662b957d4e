"""How shared compiled code calls a game's own functions, its hooks.

Every hook takes the game's context record first. Numba picks the game's function by that record's type while it
compiles, so the call costs nothing at run time.
"""

import importlib
import sys
from collections import ChainMap
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload

from pasyans.core.registry import GAMES
from pasyans.engine.jit import INLINED_OPTIONS, Ir, Packed

_Hooks = TypeVar("_Hooks", bound=NamedTuple)

_registered: dict[tuple[type, object], object] = {}


def register(kind: type[_Hooks], context: np.dtype[np.void], *namespaces: dict[str, Any]) -> _Hooks:
    """Finds each hook in the namespaces by its field's name. A constant, in capitals, may stand in for a function."""
    found = ChainMap({"CONTEXT": context}, *namespaces)
    hooks = kind._make(found[name if name in found else name.upper()] for name in kind._fields)
    _registered[kind, numba.from_dtype(context)] = hooks
    return hooks


def load_hooks(game: str, part: str) -> Any:  # noqa: ANN401
    """A game's `GameHooks` for the part "solver", or its `PlannerHooks` for "coach"."""
    return engine_module(game, part).HOOKS


def engine_module(game: str, name: str) -> ModuleType:
    return importlib.import_module(f".engine.{name}", sys.modules[GAMES[game].__module__].__package__)


def hook(kind: type[NamedTuple], name: str) -> Callable[..., Any]:
    """A function for compiled code, which calls this field of a game's hooks, or returns it if it is a constant."""

    def call(context: Packed, *arguments: Packed) -> Packed:
        raise NotImplementedError(f"{name} is for compiled code")

    def bind(context: Ir, *arguments: Ir) -> Ir:
        field = getattr(_registered[kind, context], name)
        if callable(field):
            return lambda context, *arguments: field(context, *arguments)
        return lambda context, *arguments: field

    overload(call, jit_options=INLINED_OPTIONS, strict=False)(bind)
    return call


def dispatcher(kind: type[_Hooks]) -> _Hooks:
    """A `hook` for each field. They are held in a module, since Numba reads a module's attributes as it compiles."""
    module = ModuleType(kind.__name__)
    vars(module).update({name: hook(kind, name) for name in kind._fields})
    return cast(_Hooks, module)
