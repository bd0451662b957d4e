"""Odds, mistakes, habits and accuracy: fair, true of the position, and the same wherever they are asked for."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.players import careless_game, coachs_game
from pasyans import VARIANTS, Fate, Harp, IllegalMoveError, Record, analyse, assess, deal, hint, review
from pasyans.core.history import positions_along
from pasyans.engine.codes import HABITS
from pasyans.texts import LANGUAGES, catalogue
from tests.coach.drawbacks import check_drawback
from tests.support.games import WINS, positions_of, table, variant_name, wander
from tests.support.spoilt import spoilt
from tests.support.unseen import with_cards_never_seen_shuffled

both_games = pytest.mark.parametrize("rules", [Harp(), Fate()], ids=variant_name)


@cache
def careless_games(rules):
    return [(record, analyse(record)) for record in (careless_game(rules, number) for number in range(1, 7))]


@settings(max_examples=25)
@given(rules=st.sampled_from(VARIANTS), seed=st.integers(0, 999), length=st.integers(5, 30), shuffle=st.integers())
def test_shuffling_the_unseen_cards_never_changes_odds_mistakes_or_accuracy(rules, seed, length, shuffle):
    record = wander(rules, 2 * seed, length).record
    shuffled = with_cards_never_seen_shuffled(record, shuffle)
    assert shuffled.layout != record.layout
    assert analyse(shuffled) == analyse(record)


@both_games
def test_what_a_move_turns_up_changes_its_luck_and_not_its_cost(rules):
    record, found = max(careless_games(rules), key=lambda game: len(game[1].mistakes))
    number = max((number for number, luck in enumerate(found.luck, 1) if luck), key=lambda each: found.costs[each - 1])
    before = replace(record, moves=record.moves[: number - 1])
    others = [replace(with_cards_never_seen_shuffled(before, seed), moves=record.moves[:number]) for seed in range(3)]
    analyses = list(map(analyse, others))
    assert {each.costs for each in analyses} == {found.costs[:number]}
    assert len({each.accuracy for each in analyses}) == 1 < len({each.luck[-1] for each in analyses})


@both_games
def test_a_mistake_has_a_better_plan_from_seen_cards_and_a_true_reason(rules):
    assert sum(len(found.mistakes) for _, found in careless_games(rules)) >= 4
    for record, found in careless_games(rules):
        positions, costs = positions_of(record), [mistake.cost for mistake in found.mistakes]
        assert costs == sorted(found.costs, reverse=True)[: len(costs)]
        for mistake in found.mistakes:
            before, played = positions[mistake.move - 1], record.moves[mistake.move - 1]
            assert mistake.better == hint(before).plan
            assert mistake.better[0] != played
            assert 0.04 <= mistake.cost <= found.odds[mistake.move - 1]
            assert (assess(before, played).grade, assess(before, mistake.better[0]).grade) == ("worse", "best")
            assert (". Instead, " in mistake.text(), ". Лучше " in mistake.text("ru")) == (True, True)
            check_drawback(mistake.assessment.sentence[-1], before, played, mistake.better)


@both_games
def test_the_graph_is_the_hints_odds_and_only_a_new_card_brings_luck(rules):
    record, found = careless_games(rules)[0]
    positions = positions_of(record)
    assert found.odds[:40] == tuple(hint(position).odds for position in positions[:40])
    assert len(found.odds) == len(found.luck) + 1 == len(found.costs) + 1 == len(positions)
    for number, move in enumerate(record.moves):
        before, after = (sum(len(down) for down, _ in each.columns) for each in positions[number : number + 2])
        if found.luck[number]:
            assert move == "d" or after < before
            assert found.odds[number + 1] == pytest.approx(
                found.odds[number] - found.costs[number] + found.luck[number]
            )


@both_games
def test_the_coach_makes_no_mistake_and_scores_above_careless_play(rules):
    own = analyse(coachs_game(rules, 1))
    assert (own.accuracy, own.mistakes, own.habit, any(own.costs)) == (100, (), None, False)
    assert own.decisions > 10
    assert max(found.accuracy for _, found in careless_games(rules)) < 90


def _with_a_habit(rules, number, is_habitual):
    """The coach's game, but for a kind of move that is made whenever it can be."""
    position, moves = deal(rules, number), []
    while len(moves) < 120 and (advised := hint(position).move):
        moves.append(next(filter(is_habitual, position.legal()), advised))
        position = position.play(moves[-1])
    return replace(Record.deal(rules, number), moves=tuple(moves))


@pytest.mark.parametrize(
    ("rules", "kind", "is_habitual"),
    [(Harp(), "waste", lambda move: move[0] == "w" and move[-1] != "f"), (Fate(), "deal", lambda move: move == "d")],
)
def test_the_habit_that_a_player_has_is_the_one_named(rules, kind, is_habitual):
    records = [_with_a_habit(rules, number, is_habitual) for number in (1, 2, 3)]
    named = [(record, habit) for record in records if (habit := analyse(record).habit)]
    assert {habit.kind for _, habit in named} == {kind}
    assert all(is_habitual(record.moves[habit.move - 1]) for record, habit in named)


def test_every_habit_has_its_words():
    assert all(f"hint.habit.{kind}" in catalogue(language) for kind in HABITS for language in LANGUAGES)


def test_where_the_seen_cards_decide_the_odds_are_exact():
    record, losing = spoilt(Fate())
    assert (analyse(WINS[Fate()]).odds[-3:], analyse(record).odds[-1]) == ((1, 1, 1), 0)
    assert review(record, seconds=600).to_json().keys() >= {"odds", "mistakes", "accuracy", "losing_move", "better"}
    assert review(record, seconds=600).losing_move == losing


def test_a_move_that_only_puts_the_choice_off_is_harmless_and_one_as_good_as_the_coachs_is_accepted():
    position = table(
        Harp(), "KS", "KH", "QC | QD", "KC KD | QS", foundations=["JC", "KC", "JD", "KD", "QH", "KH", "JS", "KS"]
    )
    grades = {move: assess(position, move).grade for move in ("3-1", "3-f", "4-2", "4-f", "1-5")}
    assert sorted(grades.values()) == ["best", "good", "good", "good", "harmless"]
    assert grades["1-5"] == "harmless"


def test_an_illegal_move_is_not_assessed():
    with pytest.raises(IllegalMoveError):
        assess(positions_along(deal(Fate(), 1), [])[0], "r")


def test_only_the_variants_whose_odds_are_far_off_are_called_unreliable():
    unreliable = [rules for rules in VARIANTS if not hint(deal(rules, 1)).is_reliable]
    assert unreliable == [Harp(groups="any", redeals=1), Harp(groups="any", redeals=0)]
    assert not analyse(Record.deal(unreliable[0], 1)).is_reliable
