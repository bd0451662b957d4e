from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from pasyans import VARIANTS, Fate, Harp, PasyansError, Record, Solution, solve
from pasyans.coach.review import SolverAccount, solver_account
from pasyans.core.history import positions_along
from pasyans.core.limits import MAX_MOVES
from pasyans.engine.binding import new_engine
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.review.entries import memory_layout
from tests.solver.endgames import plain_verdict
from tests.support.games import WINS, positions_of, variant_name, wins
from tests.support.spoilt import HOPELESS, SPOILERS, UNDECIDED, ask, spoilt

AMPLE = 600  # Seconds, so that no answer depends on the machine.


def verdict_after(record, moves, engine):
    """And the line that wins from there."""
    found = ask("verdict", replace(record, moves=tuple(moves)), seconds=AMPLE, engine=engine)
    if found.winnable_through == len(moves):
        return "winnable", found.line
    return "unknown" if found.lost_from is None else "unwinnable", ()


@pytest.fixture
def coach_plays(monkeypatch):
    def play(move):
        monkeypatch.setattr("pasyans.coach.hint", lambda _: SimpleNamespace(move=move))

    play(None)
    return play


@pytest.fixture
def blind_to(monkeypatch):
    """Makes the solver spend all its time on some positions, by a clock that only it moves."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("pasyans.coach.review.time", SimpleNamespace(perf_counter=lambda: clock.now))

    def blind(is_hard):
        def search(position, seconds, states):
            if not is_hard(position):
                return solve(position, seconds=AMPLE)
            clock.now += min(seconds, (states or 10**9) / 10**6)
            return Solution("unknown", (), 0, 0)

        monkeypatch.setattr("pasyans.coach.review.solve", search)
        return clock

    return blind


@pytest.mark.usefixtures("coach_plays")
@pytest.mark.parametrize("rules", SPOILERS, ids=variant_name)
def test_a_spoilt_game_gets_its_losing_move_and_a_better_one(rules):
    record, losing = spoilt(rules)
    before, after = positions_of(record)[losing - 1 : losing + 1]
    assert plain_verdict(after, 1500) == "unwinnable"
    found = solver_account(record, seconds=AMPLE)
    assert found == SolverAccount("winnable", losing, True, found.better, losing - 1, losing, found.better)
    assert wins(before, found.better)
    assert found.better[0] != record.moves[losing - 1]


@pytest.mark.usefixtures("coach_plays")
@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
@pytest.mark.parametrize("left", [0, 12])
def test_a_game_that_is_won_or_can_still_be_blames_no_move(rules, left):
    made = len(WINS[rules].moves) - left
    record = replace(WINS[rules], moves=WINS[rules].moves[:made])
    found = solver_account(record, seconds=AMPLE)
    assert found == SolverAccount("winnable", None, False, (), made, None, found.line)
    assert wins(positions_of(record)[-1], found.line)


@pytest.mark.usefixtures("coach_plays")
@pytest.mark.parametrize("moves", [(), HOPELESS.moves])
def test_a_deal_lost_from_the_start_blames_no_move(moves):
    assert solver_account(replace(HOPELESS, moves=moves), seconds=AMPLE) == SolverAccount(
        "unwinnable", None, True, (), None, 0, ()
    )


def test_the_coachs_move_tells_bad_luck_from_a_mistake(coach_plays):
    record, losing = spoilt(Fate(suits=1))
    before, engine = positions_of(record)[losing - 1], new_engine("fate", "review")
    comparisons = set()
    for move in before.legal():
        coach_plays(move)
        found = ask("review", record, seconds=AMPLE, engine=engine)
        keeps_the_win = solve(before.play(move), seconds=AMPLE).verdict == "winnable"
        wanted = "same" if move == record.moves[losing - 1] else "better" if keeps_the_win else "also_loses"
        assert (found.coach, found.coach_move, found.better[0] == move) == (wanted, move, keeps_the_win)
        assert wins(before, found.better)
        comparisons.add(found.coach)
    assert comparisons == {"same", "better", "also_loses"}


def test_undecided_positions_leave_a_suspect_and_the_time_is_kept(coach_plays, blind_to):
    record, losing = spoilt(Harp(redeals=1))
    positions = positions_of(record)
    advised = next(move for move in positions[losing - 1].legal() if move != record.moves[losing - 1])
    coach_plays(advised)
    clock, told = blind_to(lambda position: position not in (positions[losing - 1], positions[-1])), []
    engine = new_engine("harp", "review")
    verdict_after(record, record.moves[: losing - 1], engine)
    found = ask("review", record, seconds=5, on_progress=told.append, engine=engine)
    assert (found.losing_move, found.proved, found.winnable_through) == (losing, False, losing - 1)
    assert found.lost_from > losing
    assert 4 < clock.now <= 5
    assert all(earlier.progress <= later.progress <= 1 for earlier, later in pairwise(told))
    assert (told[-1].winnable_through, told[-1].lost_from) == (losing - 1, found.lost_from)


@pytest.mark.usefixtures("coach_plays")
def test_an_undecided_end_or_start_blames_no_move(blind_to):
    record, losing = spoilt(Fate(suits=1))
    positions = positions_of(record)
    blind_to(lambda position: position not in positions[:losing])
    found = solver_account(record)
    assert found == SolverAccount("winnable", None, False, (), losing - 1, None, found.line)
    blind_to(lambda position: position in positions[:losing])
    assert solver_account(record) == SolverAccount("unknown", None, False, (), None, losing, ())


@pytest.mark.usefixtures("coach_plays")
def test_a_search_that_runs_out_of_time_claims_nothing():
    assert solver_account(UNDECIDED, seconds=0.02) == SolverAccount("unknown", None, False, (), None, None, ())


@pytest.mark.parametrize(
    ("moves", "seconds", "cause"), [((), 0, "seconds_value"), ((), "5", "seconds_value"), (("r",), 1, "no_redeal")]
)
def test_bad_input_is_refused(moves, seconds, cause):
    with pytest.raises(PasyansError) as refusal:
        solver_account(replace(HOPELESS, moves=moves), seconds=seconds)
    assert refusal.value.cause == cause


def test_asking_after_every_move_follows_one_line_with_one_search(monkeypatch):
    record, engine = WINS[Fate(suits=1)], new_engine("fate", "review")
    verdict, line = verdict_after(record, record.moves[:20], engine)
    assert (verdict, line) == ("winnable", solve(positions_of(record)[20]).moves)
    monkeypatch.delattr("pasyans.coach.review.solve")
    for made in range(len(line) + 1):
        assert verdict_after(record, record.moves[:20] + line[:made], engine) == ("winnable", line[made:])


@pytest.mark.parametrize(
    ("rules", "has_stock", "extra"), [(Harp(), True, 0), (Fate(suits=1), False, 0), (Fate(suits=1), True, 1)]
)
def test_a_column_moved_to_a_gap_is_sent_back_only_if_a_deal_is_to_come(monkeypatch, rules, has_stock, extra):
    record, engine = WINS[rules], new_engine(rules.game, "review")
    made, swap, moved = next(
        (record.moves[:count], move, then)
        for count, position in enumerate(positions_of(record))
        for move in position.legal()
        if bool(position.stock) == has_stock and (then := position.play(move)).stock == position.stock
        if then.columns != position.columns and sorted(then.columns) == sorted(position.columns)
    )
    _, line = verdict_after(record, made, engine)
    monkeypatch.delattr("pasyans.coach.review.solve")
    _, line_after = verdict_after(record, (*made, swap), engine)
    assert len(line_after) == len(line) + extra
    assert wins(moved, line_after)


def test_a_game_proved_lost_stays_lost_until_that_is_undone(monkeypatch):
    (record, losing), engine = spoilt(Fate(suits=1)), new_engine("fate", "review")
    assert verdict_after(record, record.moves[:losing], engine)[0] == "unwinnable"
    assert verdict_after(record, record.moves[: losing - 1], engine)[0] == "winnable"
    monkeypatch.delattr("pasyans.coach.review.solve")
    assert verdict_after(record, record.moves, engine)[0] == "unwinnable"


def test_a_game_of_the_most_moves_is_reviewed():
    record, losing = spoilt(Fate(suits=1))
    made, there, back = next(
        (made, there, back)
        for made, position in enumerate(positions_of(record))
        for there in position.legal()
        for back in position.play(there).legal()
        if positions_along(position, [there, back])[-1] == position
    )
    shuffling = (there, back) * ((MAX_MOVES - len(record.moves)) // 2)
    longest = replace(record, moves=record.moves[:made] + shuffling + record.moves[made:])
    assert made < losing
    assert solver_account(longest, seconds=AMPLE).losing_move == losing + len(shuffling)


def test_an_engine_whose_memory_is_full_forgets_and_goes_on_answering():
    engine = new_engine("harp", "review")
    for number in range(1, 5):
        record = Record.deal(Harp(groups="any"), number)
        for _ in range(2):
            assert wins(record.opening, verdict_after(record, (), engine)[1])
        engine.memory.view(memory_layout(load_hooks("harp", "solver")))[0]["cache"]["count"] = 10**6


def test_each_verdict_is_for_its_own_position_and_a_yes_comes_with_a_win():
    (record, losing), engine = spoilt(Fate(suits=1)), new_engine("fate", "review")
    for made in (losing, losing - 1, losing + 1, losing - 2, losing):
        verdict, line = verdict_after(record, record.moves[:made], engine)
        assert verdict == ("winnable" if made < losing else "unwinnable")
        assert wins(positions_of(record)[made], line) == (made < losing)


def test_both_gaps_keep_the_win_where_both_will_do():
    """What a retry asks about the player's move."""
    record, engine = WINS[Fate(suits=1)], new_engine("fate", "review")
    made, position, gaps = next(
        (made, position, gaps)
        for made, position in enumerate(positions_of(record))
        if len(gaps := [index for index, (_, up) in enumerate(position.columns, 1) if not up]) > 1
        and not position.stock
    )
    source = next(index for index, (_, up) in enumerate(position.columns, 1) if up)
    for move in (f"{source}-{gap}" for gap in gaps[:2]):
        assert wins(position, [move, *verdict_after(record, (*record.moves[:made], move), engine)[1]])


@pytest.mark.parametrize("question", ["last-winnable", "review"])
def test_both_questions_find_the_losing_move_and_only_a_review_asks_the_coach(question):
    (record, losing), told = spoilt(Fate(suits=1)), []
    found = ask(question, record, seconds=AMPLE, on_progress=told.append)
    assert (found.winnable_through, found.lost_from, found.losing_move) == (losing - 1, losing, losing)
    assert (told[-1].winnable_through, told[-1].lost_from) == (losing - 1, losing)
    assert (found.coach is None) == (found.coach_move is None) == (question == "last-winnable")
