"""Harp for the search."""

from functools import cache
from pathlib import Path

from pasyans.solver.harp import estimate, moves, packing
from pasyans.solver.game import Game, register
from pasyans.solver.net import load_weights

WEIGHTS = Path(__file__).with_name("weights.npz")

GAME = register(
    Game(
        table=moves.TABLE,
        stages=moves.STAGES,
        pack=packing.pack,
        weights=cache(lambda: load_weights(WEIGHTS, estimate.FACTS.rows)),
        spell=packing.spell,
        list_moves=moves.list_moves,
        forced_move=moves.forced_move,
        make_move=moves.make_move,
        is_won=moves.is_won,
        identify=moves.identify,
        stage_of=moves.stage_of,
        family_of=estimate.family_of,
        describe=estimate.describe,
        intent_of=moves.intent_of,
    )
)
