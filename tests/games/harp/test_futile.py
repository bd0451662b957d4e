import random
from collections import Counter
from dataclasses import replace

import pytest

from pasyans import VARIANTS, Harp
from pasyans.core.notation import HOME, REDEAL, WASTE
from tests.support.games import table, variant_name

HARPS = [rules for rules in VARIANTS if rules.game == "harp" and rules.redeals]
FULL = ("2C | 9H", "2C | 9D", "2D | 9H", "2D | 9D", "2H | 5H", "2H | 5D", "2S | 5H")


def can_progress(start):
    """By the plain rules, drawing and redealing card by card."""
    seen, waiting = {start}, [start]
    for position in waiting:
        for move in position.rules.moves(position):
            after = position.rules.after(position, move)
            turns_up = [down for down, _ in after.columns] != [down for down, _ in position.columns]
            if turns_up or move.target == HOME or (move.source == WASTE and move != REDEAL):
                return True
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def crowded(rules, chance):
    """Few ranks, so that cards can often be shifted. Any cards will do: the question needs no whole deck."""

    def column():
        rank, colour = chance.choice([13, 8, 8, 7, 7, 7, 4, 4]), chance.randrange(2)
        length = chance.choice([1, 1, 2, 3])
        up = ["A23456789TJQK"[rank - 1 - n] + chance.choice(["CS", "DH"][(colour + n) % 2]) for n in range(length)]
        return f"{'9C' if chance.random() < 0.7 else ''} | {' '.join(up)}"

    columns = [column() for _ in range(4)] + ["9C | JH"] * chance.choice([4, 5, 5, 5])
    talon = [chance.choice("A3456799999K") + chance.choice("CDHS") for _ in range(3)]
    drawn = chance.randrange(4)
    stock, waste = " ".join(talon[drawn:]), " ".join(talon[:drawn])
    return table(rules, *columns, stock=stock, waste=waste, redeals=chance.randint(0, rules.redeals))


@pytest.mark.parametrize("rules", HARPS, ids=variant_name)
def test_it_agrees_with_a_search_of_the_plain_rules(rules):
    chance, answers = random.Random(HARPS.index(rules)), Counter()
    for _ in range(250):
        position = crowded(rules, chance)
        all_seen = not position.stock or position.redeals_left < rules.redeals
        can_go_on = bool({"d", "r"} & set(position.legal()))
        wanted = all_seen and can_go_on and not can_progress(position)
        assert position.rules.is_futile(position) == wanted, position
        answers[wanted] += 1
    assert min(answers[True], answers[False]) >= 10


@pytest.mark.parametrize(
    ("talon", "wanted"),
    [
        ({"waste": "QS QC", "redeals": 3}, True),
        ({"stock": "QS", "waste": "QC", "redeals": 2}, True),
        ({"stock": "QS", "waste": "QC", "redeals": 3}, False),  # The queen has not been seen.
        ({"waste": "QS QC", "redeals": 0}, False),  # No pass is left: that is being stuck.
        ({"stock": "QS", "waste": "8S QC", "redeals": 1}, False),
        ({"stock": "QS", "waste": "8S QC", "redeals": 0}, True),  # The eight is buried for good.
        ({"stock": "QS", "waste": "QC 8S", "redeals": 0}, False),
        ({"stock": "QS AS", "redeals": 0}, False),
        ({"stock": "QS 6D", "redeals": 0}, False),
    ],
)
def test_only_cards_that_are_seen_and_within_reach_count(talon, wanted):
    assert Harp().is_futile(table(Harp(), *FULL, "2S | 7S 6H", "3S | 7C", **talon)) == wanted


def test_a_king_counts_if_a_column_can_be_cleared_for_it():
    assert Harp().is_futile(table(Harp(), *FULL, "2S | 7S 6H", "3S | 7C", waste="KS", redeals=1))
    assert not Harp().is_futile(table(Harp(), *FULL, "6H", "3S | 7C", waste="KS", redeals=1))


def test_hidden_cards_do_not_change_the_answer():
    position = table(Harp(), *FULL, "2S | 7S 6H", "3S | 7C", waste="QS", redeals=3)
    aces = tuple(column._replace(down=("AS",)) for column in position.columns)
    assert position.rules.is_futile(position)
    assert Harp().is_futile(replace(position, columns=aces))
