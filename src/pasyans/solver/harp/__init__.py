"""Harp for the search."""

from functools import cache
from pathlib import Path

from pasyans.solver.game import Game, Manner, register
from pasyans.solver.harp import estimate, moves, packing, relaxed
from pasyans.solver.net import load_weights

WEIGHTS = Path(__file__).with_name("weights.npz")

GAME = register(
    Game(
        table=moves.TABLE,
        stages=moves.STAGES,
        manner=Manner(crowding=15, staleness=7, noise=20, dive=10, relax_after=1_000_000, thrift=1000, first_try=8000),
        is_possible=packing.is_possible,
        pack=packing.pack,
        facts=estimate.FACTS,
        weights_file=WEIGHTS,
        weights=cache(lambda: load_weights(WEIGHTS, estimate.FACTS.rows)),
        spell=packing.spell,
        list_moves=moves.list_moves,
        forced_move=moves.forced_move,
        make_move=moves.make_move,
        is_won=moves.is_won,
        identify=moves.identify,
        stage_of=moves.stage_of,
        kinds_of=estimate.kinds_of,
        describe=estimate.describe,
        pile_up=relaxed.pile_up,
        lift=relaxed.lift,
        length_of=moves.length_of,
        intent_of=moves.intent_of,
    )
)
