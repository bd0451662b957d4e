"""What the coach answers."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pasyans.core.cards import RANKS, SUIT_SIGNS, SUITS, Card
from pasyans.texts import text

_MARKED_CARD = re.compile(r"\[(\w)(\w)\]")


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
        def spell(card: re.Match[str]) -> str:
            return text(language, "hint.ranks").split()[RANKS.index(card[1])] + SUIT_SIGNS[SUITS.index(card[2])]

        return _MARKED_CARD.sub(spell, marked_text(self, language))

    def to_json(self) -> dict[str, Any]:
        return {"move": self.move, "reason": self.reason, "text": self.text()}


def marked_text(hint: Hint, language: str) -> str:
    """The sentence with each card as `[TD]`, for the page to draw and to name."""
    clauses = (
        text(language, f"hint.{key}", card=f"[{card}]", other=f"[{other}]", column=column + 1)
        for key, card, other, column in hint._clauses
    )
    return ", ".join(clauses) + "."
