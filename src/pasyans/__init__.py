"""Harp and Finger of Fate as a library. The names below are the public ones; the modules behind them are not."""

from pasyans.coach import hint
from pasyans.coach.advice import Hint
from pasyans.core.errors import IllegalMoveError, PasyansError
from pasyans.core.games import VARIANTS, deal
from pasyans.core.history import History
from pasyans.core.position import Column, Layout, Position, Rules
from pasyans.core.record import Record
from pasyans.formats.reading import read_records
from pasyans.games.fate.rules import Fate
from pasyans.games.harp.rules import Harp
from pasyans.solver import solve
from pasyans.solver.solution import Solution

__version__ = "0.1.0"

__all__ = [
    "VARIANTS",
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
    "Rules",
    "Solution",
    "deal",
    "hint",
    "read_records",
    "solve",
]
