"""Harp's hooks for the solver."""

from pasyans.engine.dispatch import register
from pasyans.engine.game_hooks import GameHooks, SearchParams
from pasyans.games.harp.engine import moves, packing, relaxed, solver_features

IS_DEALT_TO = False  # The stock goes to the waste.
PARAMS = SearchParams(  # Tuned on deals 20,001 to 22,500.
    cluster_penalty=15,
    repeat_penalty=7,
    noise=20,
    dive_margin=10,
    relax_after=3000,
    nodes_per_check=16,
    states_per_backtrack=50,
    restart_after=8000,
)
HOOKS = register(GameHooks, moves.CONTEXT, globals(), *map(vars, (moves, packing, relaxed, solver_features)))
