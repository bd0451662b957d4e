import pytest

from pasyans import Harp, hint
from tests.support.games import table

SENTENCES = [
    (
        ", 9D JS | QD, KS QH, , , , TD JD | QS, , KH KD | TS",
        "KC KC KD 8D KH JH 9S KS",
        "3-f",
        "Send the Q♥ to a foundation, so that you can then turn up a card in column 2.",
        "Отправьте Д♥ на основание — потом удастся открыть карту в столбце 2.",
    ),
    (
        "QH, 8S 9H JD | KS, KD, JH TS, , 9S, 8H TH TD | JS, KH QS, QD",
        "KC KC 9D KD 7H KH 7S KS",
        "2-5",
        "Move the K♠ to the empty column 5 to turn up a card in column 2.",
        "Перенесите К♠ в пустой столбец 5 — в столбце 2 откроется карта.",
    ),
    (
        "TS | JS, 9S | JC, KS, QS, KC TS | TC, 8S QS | QC, 9S | JS, 7S, KS",
        "KC 9C KD KD KH KH 6S 8S",
        "5-f",
        "Send the 10♣ to a foundation to turn up a card in column 5.",
        "Отправьте 10♣ на основание — в столбце 5 откроется карта.",
    ),
]


@pytest.mark.parametrize(("columns", "foundations", "move", "english", "russian"), SENTENCES)
def test_a_move_says_what_it_does_or_what_it_prepares(columns, foundations, move, english, russian):
    advice = hint(table(Harp(), *columns.split(","), foundations=foundations.split()))
    assert (advice.move, advice.text("en"), advice.text("ru")) == (move, english, russian)
