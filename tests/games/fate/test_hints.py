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
        "Empties column 4, so that column 7 can turn up a card.",
        "Освобождает столбец 4, чтобы потом открыть карту в столбце 7.",
    ),
    (
        endgame("KS QS JS, 5H 7H 6H KH QH JH TH 9S 8S 7S, 2H 4S | 8H, TS 6S | 9H, AH, , 3S | 2S AS 5S 4H 3H", "KD KC"),
        "2-6x3",
        "Moves the 9♠ to the empty column 6, and frees the 10♥.",
        "Переносит 9♠ в пустой столбец 6 и освобождает 10♥.",
    ),
    (  # Later the plan moves the same queen on, which is nothing that this move prepares.
        endgame(
            "JS KH, 3S | 2S 4S 7H 6H, TH 9S 8S 7S 6S 5H, 3H QS, AS KS | 8H, 9H TS, AH | QH JH",
            "KS KH",
            "5S 2H 4H",
            suits=2,
            empty_deal=False,
        ),
        "4-1",
        "Puts the Q♠ in sequence in column 1, and frees the 3♥.",
        "Кладёт Д♠ по порядку в столбец 1 и освобождает 3♥.",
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
