"""Harp and Finger of Fate as a library. The names below are the public ones; the modules behind them are not."""

from pasyans.coach import hint
from pasyans.coach.advice import Hint
from pasyans.rules.errors import IllegalMoveError, PasyansError
from pasyans.rules.fate import Fate
from pasyans.rules.games import VARIANTS, deal
from pasyans.rules.harp import Harp
from pasyans.rules.history import History
from pasyans.rules.position import Column, Layout, Position, Rules
from pasyans.rules.reading import read_records
from pasyans.rules.record import Record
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
