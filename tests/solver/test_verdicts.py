"""No verdict is wrong: the solver against a search with no cuts, and along lines that are known to win."""

import os
import random

import pytest

from pasyans import VARIANTS, Fate, Harp, solve
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.solver.entries import memory_layout
from pasyans.engine.solver.pruning import PRUNING_RULES
from pasyans.solver import begin_search
from tests.solver.endgames import SMALL, decided_endgames, endgame, plain_verdict
from tests.solver.stored_verdicts import STORED, stored_endgames
from tests.support.games import WINS, positions_of, variant_name, wins

# For each variant. A change to a cut deserves a run with many more, whose verdicts are then searched for afresh.
ENDGAMES = int(os.environ.get("PASYANS_ENDGAMES", STORED))


def endgames_with_verdicts(rules):
    if ENDGAMES == STORED:
        return stored_endgames(rules)
    return [(endgame(rules, seed), verdict) for seed, verdict in decided_endgames(rules, ENDGAMES).items()]


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_a_sample_of_the_stored_verdicts_is_still_that_of_the_unpruned_search(rules):
    endgames, chance = stored_endgames(rules), random.Random(1)
    assert len(endgames) == STORED
    for verdict in ("winnable", "unwinnable"):
        for position in chance.sample([position for position, stored in endgames if stored == verdict], 3):
            assert plain_verdict(position) == verdict, position


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_late_positions_get_the_verdict_of_an_unpruned_search(rules):
    # A cut could hide the fault of another, so they also take turns to be off, and to be the only one on.
    switches = [[cut] for cut in PRUNING_RULES] + [set(PRUNING_RULES) - {cut} for cut in PRUNING_RULES]
    for place, (position, verdict) in enumerate(endgames_with_verdicts(rules)):
        for without in ((), switches[place % len(switches)]):
            solution = solve(position, without=without, **SMALL)
            assert solution.verdict == verdict, (position, without)
            assert wins(position, solution.moves) if verdict == "winnable" else solution.moves == ()


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_no_step_of_a_winning_line_is_called_lost(rules):
    for step, position in enumerate(positions_of(WINS[rules])):
        assert solve(position, states=(1, 30, 1000)[step % 3], memory=64).verdict != "unwinnable", step


@pytest.mark.parametrize(
    ("rules", "cut", "seed"),
    [
        (Harp(), "symmetry", 558),
        (Harp(), "safe-cards", 551),
        (Harp(), "earlier-stock", 137),
        (Harp(), "relaxed-game", 94),
        (Fate(), "symmetry", 313),
        (Fate(), "no-gap", 652),
        (Fate(), "relaxed-game", 143),
    ],
)
def test_each_cut_alone_shortens_a_proof(rules, cut, seed):
    uncut = solve(endgame(rules, seed), without=PRUNING_RULES, **SMALL)
    with_cut = solve(endgame(rules, seed), without=set(PRUNING_RULES) - {cut}, **SMALL)
    assert uncut.verdict == with_cut.verdict == "unwinnable"
    assert with_cut.states < uncut.states / 2


@pytest.mark.parametrize(
    "rules",
    [Harp(), Harp(redeals=0, groups="any"), Fate(), Fate(suits=2, empty_deal=False, collect="manual")],
    ids=variant_name,
)
@pytest.mark.parametrize("nodes_per_check", [1, 8])
def test_the_relaxed_game_drops_no_win_inside_a_search(rules, nodes_per_check, monkeypatch):
    """Endgames are over before it would begin, so here it begins at once. When it skips nodes, it prunes subtrees."""
    hooks = load_hooks(rules.game, "solver")
    layout = memory_layout(hooks)

    def begin_eagerly(*arguments):
        engine = begin_search(*arguments)
        memory = engine.memory[: layout.itemsize].view(layout)[0]
        memory["params"]["values"] = hooks.params._replace(
            relax_after=0, nodes_per_check=nodes_per_check, states_per_backtrack=1
        )
        return engine

    positions = [endgame(rules, seed) for seed in range(3 * ENDGAMES)]
    expected = [solve(each, without=["relaxed-game", "no-gap"], states=20_000, memory=64).verdict for each in positions]
    monkeypatch.setattr("pasyans.solver.begin_search", begin_eagerly)
    for position, verdict in zip(positions, expected, strict=True):
        assert verdict == "unknown" or solve(position, **SMALL).verdict == verdict, position
