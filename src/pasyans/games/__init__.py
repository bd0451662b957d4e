"""The list of games: the built-in ones, then those of installed plug-ins."""

import warnings
from importlib.metadata import entry_points

from pasyans.core.registry import register
from pasyans.games.fate import Fate
from pasyans.games.harp import Harp

BUILT_IN = (register(Harp), register(Fate))


def load_plugins() -> None:
    """Each entry point names a package that calls `register`. A broken one must not stop the other games."""
    for plugin in sorted(entry_points(group="pasyans.games"), key=lambda plugin: plugin.name):
        try:
            plugin.load()
        except Exception as error:
            message = f"The game plug-in {plugin.name} ({plugin.value}) is left out. {type(error).__name__}: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
