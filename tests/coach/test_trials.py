"""Once Harp's stock is seen, trials on shuffles of the face-down cards may overrule the planner."""

from dataclasses import replace
from functools import cache
from itertools import islice

import numba
import numpy as np

from pasyans import Column, Harp, deal
from pasyans.coach.advice import read_assessment
from pasyans.engine.binding import CARDS, checked_board, code_of
from pasyans.engine.board import BOARD, hash_board
from tests.support.unseen import knows_the_stock, with_unseen_cards_shuffled
from tuning.self_play import SelfPlayer

CODES = {card: code for code, card in CARDS.items()}


def new_coach(**params):
    """With few and short trials, whose noise makes it change its mind the more often."""
    player = SelfPlayer("harp")
    player.set_params(player.params._replace(**{"budget": 400, "trials": 4, "trial_budget": 20} | params))
    return player


def follow(player, number):
    position, hints = deal(Harp(), number), {}
    while any(down for down, _ in position.columns) and (advice := player.hint(position)).move:
        assert position not in hints
        hints[position], position = advice, position.play(advice.move)
    return hints


def with_unseen_cards_sorted(position):
    """As the engine has them."""
    cards = iter(sorted((card for down, _ in position.columns for card in down), key=CODES.get))
    return replace(
        position, columns=tuple(Column(tuple(islice(cards, len(down))), up) for down, up in position.columns)
    )


@cache
def overruled():
    """Positions of some games, with their hints."""
    player, planner = new_coach(), new_coach(trials=0)
    hints = {position: advice for number in (1, 2, 3) for position, advice in follow(player, number).items()}
    return {position: advice for position, advice in hints.items() if advice.move != planner.hint(position).move}


def test_the_planner_is_overruled_but_only_once_the_stock_is_seen():
    assert len(overruled()) >= 10
    assert all(knows_the_stock(position) or not position.stock for position in overruled())


def test_a_hint_depends_neither_on_the_face_down_cards_nor_on_what_was_asked_before():
    for seed, (position, advice) in enumerate(overruled().items()):
        assert new_coach().hint(with_unseen_cards_shuffled(position, seed)) == advice


def test_a_move_that_trials_choose_costs_nothing():
    player = new_coach()
    for position, advice in overruled().items():
        answer = iter(player.engine.call("hint", [code_of(advice.move)], checked_board(position)))
        assessment = read_assessment(advice.move, answer)
        assert (assessment.cost, assessment.grade) == (0, "best")


def test_where_trials_would_go_in_a_circle_the_planner_decides():
    """Circles are rare, so one is planted among the cached moves."""
    planner, key_of = new_coach(trials=0), numba.njit(lambda boards: hash_board(boards[0]))

    def planned(position):
        return planner.hint(position).move

    position, there, back = next(
        (position, there, back)
        for position in (with_unseen_cards_sorted(each) for each in overruled())
        for there in position.legal()
        for back in position.play(there).legal()
        if position.play(there).play(back) == position and there != planned(position)
    )

    def hint_after_planting(*moves):
        player, at = new_coach(), position
        cached = player.memory["move_cache"]
        for move in moves:
            key = key_of(np.frombuffer(checked_board(at), BOARD).copy())
            cached[key % len(cached)], at = (key, code_of(planned(at)), code_of(move)), at.play(move)
        return player.hint(position).move

    assert hint_after_planting(there, "d" if position.stock else "r") == there
    assert hint_after_planting(there, back) == planned(position)
