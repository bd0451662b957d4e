"""Finger of Fate's hooks for the solver."""

from pasyans.engine.board import NO_MOVE
from pasyans.engine.codes import UNLIMITED
from pasyans.engine.dispatch import register
from pasyans.engine.game_hooks import GameHooks, SearchParams
from pasyans.games.fate.engine import moves, packing, relaxed, solver_features

FORCED_MOVE = NO_MOVE
MOVE_LENGTH = 1
PARAMS = SearchParams(  # Tuned on deals 20,001 to 22,500.
    cluster_penalty=12,
    repeat_penalty=6,
    noise=0,
    dive_margin=4,
    relax_after=4000,
    nodes_per_check=4,
    states_per_backtrack=16,
    restart_after=UNLIMITED,
)
HOOKS = register(GameHooks, moves.CONTEXT, globals(), *map(vars, (moves, packing, relaxed, solver_features)))
