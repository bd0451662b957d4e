"""No verdict is wrong: the solver against a search with no cuts, and along lines that are known to win."""

import os
import random

import pytest

from pasyans import VARIANTS, Fate, Harp, solve
from pasyans.core.cards import follows_in_suit
from pasyans.engine.game import game_of
from pasyans.engine.solver.cuts import CUTS
from pasyans.engine.solver.entries import memory_for
from pasyans.solver import begin_search
from tests.solver.endgames import decided_endgames, endgame, plain_verdict
from tests.solver.stored_verdicts import STORED, stored_endgames
from tests.support.games import WINS, positions_of, run_of, table, variant_name, wins

# For each variant. A change to a cut deserves a run with many more, whose verdicts are then searched for afresh.
ENDGAMES = int(os.environ.get("PASYANS_ENDGAMES", STORED))
SMALL = {"states": 10**6, "memory": 64}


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
    switches = [[cut] for cut in CUTS] + [set(CUTS) - {cut} for cut in CUTS]
    for place, (position, verdict) in enumerate(endgames_with_verdicts(rules)):
        for without in ((), switches[place % len(switches)]):
            solution = solve(position, without=without, **SMALL)
            assert solution.verdict == verdict, (position, without)
            assert wins(position, solution.moves) if verdict == "winnable" else solution.moves == ()


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_no_step_of_a_winning_line_is_called_lost(rules):
    for step, position in enumerate(positions_of(WINS[rules])):
        assert solve(position, states=(1, 30, 1000)[step % 3], memory=16).verdict != "unwinnable", step


def leaves_a_host(position, move):
    """From one card that it fits to another, which looks like no progress."""
    return move.source >= 0 and move.target >= 0 and len(position.columns[move.source].up) > move.size


def breaks_a_run(position, move):
    return leaves_a_host(position, move) and follows_in_suit(*position.columns[move.source].up[-move.size - 1 :][:2])


def before_the_last_deal(*columns):
    """The king will bury the five of spades, which the four needs, unless the five leaves its six."""
    return table(Fate(), *columns, stock="KH 4H TH", foundations=["KC", "KD"])


STEPS_BACK = [
    *((endgame(Harp(), seed), leaves_a_host) for seed in (169, 180, 341, 532)),
    (
        before_the_last_deal("6S 5S", "9H", "QH JH 4S 3S 2S AH", "TS 9S 8S QS 6H", "8H 7H 5H JS", "7S 3H 2H AS", "KS"),
        breaks_a_run,
    ),
    (
        before_the_last_deal("QS 6S 5S", "9H", "8H 7H 7S JS", "5H 6H", "KS", "QH JH TS 9S 8S 4S 3S 2S AH", "3H 2H AS"),
        breaks_a_run,
    ),
    (
        table(Fate(empty_deal=False), run_of("S", low="4"), stock="3S 2S AS", foundations=["KC", "KD", "KH"]),
        breaks_a_run,
    ),
]


@pytest.mark.parametrize(("position", "is_step_back"), STEPS_BACK)
def test_a_win_that_needs_a_step_back_is_found(position, is_step_back):
    assert plain_verdict(position, 5000, is_step_back) == "unwinnable"
    assert wins(position, solve(position, **SMALL).moves)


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
    uncut, with_cut = (solve(endgame(rules, seed), without=off, **SMALL) for off in (CUTS, set(CUTS) - {cut}))
    assert uncut.verdict == with_cut.verdict == "unwinnable"
    assert with_cut.states < uncut.states / 2


@pytest.mark.parametrize(
    "rules",
    [Harp(), Harp(redeals=0, groups="any"), Fate(), Fate(suits=2, empty_deal=False, collect="manual")],
    ids=variant_name,
)
def test_the_relaxed_game_drops_no_win_inside_a_search(rules, monkeypatch):
    """Endgames are over before it would begin, so here it looks at every node, and remembers what it learns."""
    game = game_of(rules.game)
    layout = memory_for(game)

    def begin_eagerly(*arguments):
        engine = begin_search(*arguments)
        memory = engine.memory[: layout.itemsize].view(layout)[0]
        memory["manner"]["every"] = game.manner._replace(relax_after=0, thrift=1)
        return engine

    positions = [endgame(rules, seed) for seed in range(3 * ENDGAMES)]
    expected = [solve(each, without=["relaxed-game", "no-gap"], states=20_000, memory=16).verdict for each in positions]
    monkeypatch.setattr("pasyans.solver.begin_search", begin_eagerly)
    for position, verdict in zip(positions, expected, strict=True):
        assert verdict == "unknown" or solve(position, **SMALL).verdict == verdict, position


@pytest.mark.parametrize("groups", ["king", "any"])
def test_a_last_pass_with_nothing_at_home_and_nothing_to_draw_is_won(groups):
    """Every set that the relaxed game hashes is empty here."""
    pairs = ["CD", "DC", "HS", "SH"] * 2
    columns = [" ".join(rank + pair[place % 2] for place, rank in enumerate("KQJT98765432")) for pair in pairs]
    columns[1] = columns[1].removesuffix(" 2C")
    position = table(Harp(groups=groups, redeals=0), *columns, waste="AC AD AH AS AC AD AH AS 2C")
    assert wins(position, solve(position, **SMALL).moves)
