"""Finger of Fate for the search."""

from pasyans.engine.codes import NEVER
from pasyans.engine.game import Manner, assemble
from pasyans.games.fate.engine import estimate, moves, packing, relaxed

_MANNER = Manner(crowding=12, staleness=6, noise=0, dive=4, relax_after=4000, thrift=16, first_try=NEVER)

GAME = assemble(_MANNER, packing, moves, estimate, relaxed)
