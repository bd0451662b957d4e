"""Harp and Finger of Fate as a library. The names below are the public ones; the modules behind them are not."""

from pasyans.coach import assess, hint
from pasyans.coach.advice import Assessment, Hint
from pasyans.coach.analysis import Analysis, analyse
from pasyans.coach.review import Review, review
from pasyans.core.errors import IllegalMoveError, PasyansError
from pasyans.core.history import History
from pasyans.core.position import Column, Layout, Position, Rules
from pasyans.core.record import Record, deal
from pasyans.core.registry import register
from pasyans.formats.reading import read_records
from pasyans.games import BUILT_IN, load_plugins
from pasyans.games.fate import Fate
from pasyans.games.harp import Harp
from pasyans.solver import solve
from pasyans.solver.solution import Solution

__version__ = "0.1.0"

# Those of the built-in games alone, so that installing a plug-in changes no program's result.
VARIANTS = tuple(rules for game in BUILT_IN for rules in game.variants())

__all__ = [
    "VARIANTS",
    "Analysis",
    "Assessment",
    "Column",
    "Fate",
    "Harp",
    "Hint",
    "History",
    "IllegalMoveError",
    "Layout",
    "PasyansError",
    "Position",
    "Record",
    "Review",
    "Rules",
    "Solution",
    "analyse",
    "assess",
    "deal",
    "hint",
    "read_records",
    "register",
    "review",
    "solve",
]

# Last, since a plug-in imports the names above.
load_plugins()
