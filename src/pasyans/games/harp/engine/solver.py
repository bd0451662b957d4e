"""Harp for the search."""

from pasyans.engine.game import Manner, assemble
from pasyans.games.harp.engine import estimate, moves, packing, relaxed

_MANNER = Manner(crowding=15, staleness=7, noise=20, dive=10, relax_after=1_000_000, thrift=1000, first_try=8000)

GAME = assemble(_MANNER, packing, moves, estimate, relaxed)
