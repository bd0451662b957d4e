from pasyans import Fate
from tests.support.taps import click


def test_a_click_finds_the_best_place():
    assert click(Fate(), {"1": "2C 8H", "3": "9S", "4": "9H"}, index=1) == "1-4"
    assert click(Fate(), {"1": "2C 8H", "3": "9S"}, index=1) == "1-3"
    assert click(Fate(), {"1": "2C 8H 7H"}, index=1) == "1-2x2"
    assert click(Fate(suits=1), {"1": "8S", "2": "9S", "3": "TS 9S"}) == "1-3"
    mixed = {"1": "8H 7S", "2": "9H"}
    assert click(Fate(), mixed) == "1-3", "it goes by way of an empty column"
    assert click(Fate(), mixed | dict.fromkeys("34567", "KC")) == "error.group_needs_one_suit"
