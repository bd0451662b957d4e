import pytest

from pasyans import Fate, hint
from pasyans.coach import follow
from pasyans.core.cards import RANKS
from tests.support.games import run_of, table


def endgame(columns, home, stock="", **options):
    return table(Fate(**options), *columns.split(","), stock=stock, foundations=home.split())


SENTENCES = [
    (
        endgame(
            "9C QS | KC, 6S 8C | JC TS, 4S 3S | 2S 5S TC 9S 8S 7S, 5C, JS 3C 2C AC, 4C QC | KS, AS | 7C 6C", "KH KD"
        ),
        "4-7",
        "Put the 5♣ on the 6♣, so that you can then turn up a card in column 7.",
        "Положите 5♣ на 6♣ — потом удастся открыть карту в столбце 7.",
    ),
    (  # The plan goes on to turn up a card by way of column 2, but the other gap would have served for that.
        endgame(
            "KC QD KS 3C 2C AS, 8C 7C 6C, QC JH | TC 9C 8S AD 3D 2S AC KD QS JD TD 9S 8D 7D 6D 5D 4D 3S 2D, "
            "7H 9D | QH 4H KH, 6S JS | TS JC TH 9H 8H 7S 6H 5H, 4C 3H 2H AH, ",
            "",
            "4S 5S 5C",
        ),
        "2-7x3",
        "Move the 8♣ to the empty column 7: the last deal covers only the first three columns.",
        "Перенесите 8♣ в пустой столбец 7: последняя сдача ляжет только на первые три столбца.",
    ),
    (
        endgame(
            "KS QH KS AS 3S 2S, 2H AH 6H 9H 8S 7S 5S 4S 3H 2H AH, QS | JH 3H 2S AS KH 5S 4S, 7H 9H | QH 4H KH 7S 6S, "
            "6S JS | TS 9S 8S 7H 6H 5H 4H 3S JS, 8H | QS JH TS TH 9S 5H, TH 8H",
            "",
            suits=2,
            empty_deal=False,
        ),
        "6-4",
        "Put the 5♥ on the 6♠, so that you can then empty column 7. "
        "Putting the 5♠ on the 6♠ would build in suit, but it takes a place that the 5♥ needs.",
        "Положите 5♥ на 6♠ — потом удастся освободить столбец 7. "
        "Ход 5♠ на 6♠ был бы в масть, но он занимает место, нужное для карты 5♥.",
    ),
]


@pytest.mark.parametrize(("position", "move", "english", "russian"), SENTENCES)
def test_a_move_says_what_it_does_or_what_it_prepares(position, move, english, russian):
    advice = hint(position)
    assert (advice.move, advice.text("en"), advice.text("ru")) == (move, english, russian)


def test_a_gap_that_forbids_the_deal_is_filled_from_a_tidy_run_and_then_the_deal_is_made():
    runs = [
        run_of("S", "K", "9"),
        run_of("H", "K", "9"),
        run_of("C", "K", "9"),
        run_of("D", "K", "9"),
        "2S AS",
        "2H AH",
    ]
    stock = [rank + suit for rank in RANKS for suit in "CDHS" if rank + suit not in " ".join(runs)]
    columns = [f"{' '.join(stock[index::2][:2])} | {run}" if index < 2 else run for index, run in enumerate(runs)]
    position = table(Fate(empty_deal=False), *columns, stock=" ".join(stock[4:]))
    assert (len(position.stock), "d" in position.legal(), position.stuck) == (24, False, False)
    hints = []
    for advice, _ in follow(position):
        hints.append(advice)
        if advice.move in ("d", None):
            break
    assert hints[-1].reason == "deal"
