"""The shipped practice exercises, and the command that makes them."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from pasyans import Column, Fate, Harp, deal
from pasyans.core.history import positions_along
from tests.support.games import run_of, table
from tuning.exercises import LEVELS, effort, main
from tuning.exercises_file import Exercise, exercises_file, read_exercises, write_exercises
from tuning.exercises_search import GOALS, shortest_solutions

both_games = pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])


def with_cards_out_of_view_shuffled(position, seed):
    """The covered cards of the waste too: whoever is given the position has not seen them go by."""
    hidden = [*position.stock, *position.waste[:-1], *(card for down, _ in position.columns for card in down)]
    random.Random(seed).shuffle(hidden)
    cards = iter(hidden)
    columns = tuple(Column(tuple(islice(cards, len(down))), up) for down, up in position.columns)
    waste = (*islice(cards, len(position.waste[:-1])), *position.waste[-1:])
    return replace(position, columns=columns, waste=waste, stock=tuple(cards))


def check(levels, rules):
    assert list(levels) == list(LEVELS)
    for level, exercises in levels.items():
        assert exercises == sorted(exercises, key=effort)
        for goal, number, solution, start in exercises:
            assert len(solution) in LEVELS[level]
            assert rules.is_possible(start)
            for (down, _), dealt in zip(start.columns, rules.layout(number).columns, strict=True):
                assert down == dealt[: len(down)]
            assert not {"d", "r"} & set(solution)
            for position in (start, *(with_cards_out_of_view_shuffled(start, seed) for seed in range(3))):
                *earlier, last = positions_along(position, solution)
                assert max(map(GOALS[goal], earlier)) == GOALS[goal](start) < GOALS[goal](last)
                assert GOALS["turn_up"](earlier[-1]) == GOALS["turn_up"](start)


@both_games
def test_every_shipped_exercise_reaches_its_goal_at_its_last_move_however_the_unseen_cards_lie(rules):
    levels = read_exercises(exercises_file(rules.game), rules)
    check(levels, rules)
    starts = [exercise.start for exercises in levels.values() for exercise in exercises]
    assert len(set(starts)) == len(starts) >= 250
    for exercises in levels.values():
        assert {exercise.goal for exercise in exercises} == set(GOALS)
        assert len({exercise.number for exercise in exercises}) == len(exercises)


@both_games
def test_the_command_makes_sound_exercises(rules, tmp_path):
    main([rules.game, "--count", "6", "--deals", "2", "--out", str(tmp_path / "made.json")])
    levels = read_exercises(tmp_path / "made.json", rules)
    check(levels, rules)
    assert 1 <= max(map(len, levels.values())) <= 2


def test_the_file_keeps_every_pile_in_its_order(tmp_path):
    start = positions_along(deal(Harp(), 617), ["2-f", "d", "d", "d"])[-1]
    levels = {"easy": [Exercise("turn_up", 617, ("3-5", "4-2"), start)]}
    write_exercises(tmp_path / "one.json", levels)
    assert read_exercises(tmp_path / "one.json", Harp()) == levels


def solutions(position, goal):
    shortest = shortest_solutions(position, goal, limit=1000)
    return shortest and [" ".join(map(str, line)) for line in shortest.lines]


@pytest.mark.parametrize(
    ("goal", "expected"), [("turn_up", ["3-4"]), ("free_column", ["2-5 2-1"]), ("collect_suit", ["2-5 2-1"])]
)
def test_the_search_finds_the_shortest_way_to_each_goal(goal, expected):
    position = table(Fate(), run_of("S", low="2"), "AS 9H", "2D | 4D", "KC 5C", "KD TD", "7H KH", "7C 7D")
    assert solutions(position, goal) == expected


@pytest.mark.parametrize(
    ("piles", "expected"), [({"waste": "9S"}, ["w-2 1-2"]), ({"waste": "9S JH"}, None), ({"stock": "9S"}, None)]
)
def test_the_search_uses_the_top_of_the_waste_and_no_card_out_of_view(piles, expected):
    position = table(Harp(), "3S | 8H", "3S | TD", "3C | QC", *["2C | 5C"] * 6, **piles)
    assert solutions(position, "turn_up") == expected


def test_the_search_stops_at_a_card_that_turns_up():
    others = ["KC 5C", "KD TD", "7H KH", "7C 7D", "KS 2D", "JC 2C"]
    assert solutions(table(Fate(), "9H 4D", *others), "free_column") == ["1-2 1-3"]
    assert solutions(table(Fate(), "9H | 4D", *others), "free_column") is None
