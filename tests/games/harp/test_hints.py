import pytest

from pasyans import Harp, hint
from tests.support.games import table

SENTENCES = [
    (
        ", 9D JS | QD, KS QH, , , , TD JD | QS, , KH KD | TS",
        "KC KC KD 8D KH JH 9S KS",
        "3-f",
        "Frees the K♠, so that column 2 can turn up a card.",
        "Освобождает К♠, чтобы потом открыть карту в столбце 2.",
    ),
    (  # The plan goes on with 7-1, which does not need this move.
        "QH, 8S 9H JD | KS, KD QS, JH TS, , 9S, 8H TH TD | JS, KH, QD",
        "KC KC 9D KD 7H KH 7S KS",
        "3-8",
        "Puts the Q♠ in sequence in column 8, and frees the K♦.",
        "Кладёт Д♠ по порядку в столбец 8 и освобождает К♦.",
    ),
    (
        "TS | JS, 9S | JC, KS, QS, KC TS | TC, 8S QS | QC, 9S | JS, 7S, KS",
        "KC 9C KD KD KH KH 6S 8S",
        "5-f",
        "Sends the 10♣ to a foundation, so that column 5 turns up a card.",
        "Отправляет 10♣ на основание, и в столбце 5 открывается карта.",
    ),
]


@pytest.mark.parametrize(("columns", "foundations", "move", "english", "russian"), SENTENCES)
def test_a_move_says_what_it_does_or_what_it_prepares(columns, foundations, move, english, russian):
    advice = hint(table(Harp(), *columns.split(","), foundations=foundations.split()))
    assert (advice.move, advice.text("en"), advice.text("ru")) == (move, english, russian)
