from pasyans import Harp
from tests.support.taps import click


def test_a_click_finds_the_best_place():
    def twos(*foundations):
        return {f"f{number}": f"A{'CDHS'[(number - 1) // 2]} 2{'CDHS'[(number - 1) // 2]}" for number in foundations}

    three = {"1": "3H", "2": "4S"}
    assert click(Harp(), {"1": "AH", "2": "2S"}) == "1-f"
    assert click(Harp(), {"1": "2H", "2": "3S", "f5": "AH"}) == "1-f"
    assert click(Harp(), three | twos(1, 2, 5, 6, 7, 8)) == "1-f"
    assert click(Harp(), three | twos(1, 2, 5, 6, 7)) == "1-2", "a black two is still out"
    assert click(Harp(), three | twos(1, 2, 5, 7, 8)) == "1-2", "its twin could not follow"
    assert click(Harp(), {"1": "3H"} | twos(5)) == "1-f"
    assert click(Harp(), {"1": "4C", "3": "3H", "5": "4S"}, pile="3") == "3-5"
    assert click(Harp(), {"1": "9H 8S", "2": "TS"}) == "error.group_needs_king"
    assert click(Harp(groups="any"), {"1": "9H 8S", "2": "TS"}) == "1-2x2"
    assert click(Harp(), {"1": "9H"}) == "note.nowhere"
