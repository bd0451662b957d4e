"""A hint, and the assessment of a player's own move, with their reasons in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from pasyans.core.cards import RANKS, SUIT_SIGNS, SUITS, Card
from pasyans.engine.binding import CARDS, move_of
from pasyans.engine.codes import CERTAIN, GRADES, HINT_KEYS, NONE
from pasyans.texts import text


class Clause(NamedTuple):
    """A text's key, and what fills its blanks. The column counts from 0."""

    key: str
    card: Card = ""
    other: Card = ""
    column: int = 0


Sentence: TypeAlias = tuple[Clause, ...]


def in_words(language: str, *sentences: Sentence) -> str:
    """An empty sentence is left out."""
    ranks = text(language, "hint.ranks").split()

    def name(card: Card) -> str:
        return card and ranks[RANKS.index(card[0])] + SUIT_SIGNS[SUITS.index(card[1])]

    def word(clause: Clause) -> str:
        key, card, other, column = clause
        return text(language, f"hint.{key}", card=name(card), other=name(other), column=column + 1)

    worded = ("".join(map(word, sentence)) for sentence in sentences if sentence)
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in worded)


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is None when the game is won or nothing helps. `reason` is a code, and `text` puts it in words."""

    move: str | None
    reason: str
    odds: float
    sentence: Sentence = field(repr=False)
    plan: tuple[str, ...] = ()
    is_reliable: bool = True  # Whether this variant's odds are near enough to be shown as a percentage.
    tempting: str | None = None  # A move that looks better, and that the text warns of.
    warning: Sentence = field(default=(), repr=False)

    def text(self, language: str = "en") -> str:
        return in_words(language, self.sentence, self.warning)

    def to_json(self) -> dict[str, Any]:
        found = {"move": self.move, "reason": self.reason, "text": self.text(), "odds": self.odds}
        return found | {"plan": list(self.plan), "tempting": self.tempting}


@dataclass(frozen=True, slots=True)
class Assessment:
    """A move beside the coach's. `odds` are those after it, before any card that it turns up is seen."""

    move: str
    odds: float
    cost: float
    grade: str
    hint: Hint
    sentence: Sentence = field(repr=False)

    @property
    def reason(self) -> str | None:
        """What is wrong with a move whose grade is "worse"."""
        return self.sentence[-1].key if self.sentence else None

    def text(self, language: str = "en") -> str:
        """What is wrong with it and what is better, or nothing."""
        return in_words(language, self.sentence, self.sentence and (Clause("instead"), *self.hint.sentence))


def read_hint(numbers: Iterator[int]) -> Hint:
    odds, is_reliable = next(numbers) / CERTAIN, bool(next(numbers))
    plan = tuple(map(move_of, islice(numbers, next(numbers))))
    reason, sentence = HINT_KEYS[next(numbers)], _read_sentence(numbers)
    tempting = None if (code := next(numbers)) == NONE else move_of(code)
    return Hint(plan[0] if plan else None, reason, odds, sentence, plan, is_reliable, tempting, _read_sentence(numbers))


def read_assessment(move: str, numbers: Iterator[int]) -> Assessment:
    hint, odds, cost, grade = read_hint(numbers), *islice(numbers, 3)
    return Assessment(move, odds / CERTAIN, cost / CERTAIN, GRADES[grade], hint, _read_sentence(numbers))


def _read_sentence(numbers: Iterator[int]) -> Sentence:
    fields = (islice(numbers, len(Clause._fields)) for _ in range(next(numbers)))
    return tuple(Clause(HINT_KEYS[key], CARDS[card], CARDS[other], column) for key, card, other, column in fields)
