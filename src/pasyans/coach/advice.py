"""A hint, and its reason in words."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pasyans.core.cards import RANKS, SUIT_SIGNS, SUITS, Card
from pasyans.texts import text


class Clause(NamedTuple):
    """A text's key, and what fills its blanks. The column counts from 0."""

    key: str
    card: Card = ""
    other: Card = ""
    column: int = 0


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is None when the game is won or nothing helps. `reason` is a code, and `text` puts it in a sentence."""

    move: str | None
    reason: str
    _clauses: tuple[Clause, ...] = field(repr=False)

    def text(self, language: str = "en") -> str:
        ranks = text(language, "hint.ranks").split()

        def name(card: Card) -> str:
            return card and ranks[RANKS.index(card[0])] + SUIT_SIGNS[SUITS.index(card[1])]

        clauses = (
            text(language, f"hint.{key}", card=name(card), other=name(other), column=column + 1)
            for key, card, other, column in self._clauses
        )
        return ", ".join(clauses) + "."

    def to_json(self) -> dict[str, Any]:
        return {"move": self.move, "reason": self.reason, "text": self.text()}
