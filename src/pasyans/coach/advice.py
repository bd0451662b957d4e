"""What the coach answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pasyans.texts import text

_MARKED_CARD = re.compile(r"\[(\w)(\w)\]")
_PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is None when the game is won or nothing helps. `reason` is a code, and `text` puts it in a sentence."""

    move: str | None
    reason: str
    _wording: str = field(repr=False)
    _details: Mapping[str, object] = field(default_factory=dict, repr=False, hash=False)

    def text(self, language: str = "en") -> str:
        def spell(card: re.Match[str]) -> str:
            return text(language, "hint.ranks").split()["A23456789TJQK".index(card[1])] + _PIPS[card[2]]

        return _MARKED_CARD.sub(spell, marked_text(self, language))

    def to_json(self) -> dict[str, Any]:
        return {"move": self.move, "reason": self.reason, "text": self.text()}


def marked_text(hint: Hint, language: str) -> str:
    """The sentence with each card as `[TD]`, for the page to draw and to name."""
    return text(language, f"hint.{hint._wording}", **hint._details)
