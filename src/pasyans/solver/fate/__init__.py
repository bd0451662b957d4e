"""Finger of Fate for the search."""

from pasyans.solver.fate import estimate, moves, packing, relaxed
from pasyans.solver.game import NEVER, Manner, assemble

_MANNER = Manner(crowding=12, staleness=6, noise=0, dive=4, relax_after=4000, thrift=16, first_try=NEVER)

GAME = assemble(_MANNER, packing, moves, estimate, relaxed)
