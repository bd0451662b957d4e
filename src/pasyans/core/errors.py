"""Errors. Each has codes for programs, and a message in each language for people."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Self

from pasyans.texts import text

_LONGEST_QUOTE = 40


class PasyansError(Exception):
    """`reason` is the broad code, `cause` the exact one, and `move` counts from 1 if a record's move is at fault."""

    def __init__(self, reason: str, cause: str, /, **details: object) -> None:
        super().__init__(reason, cause)
        self.reason = reason
        self.cause = cause
        self.details = details
        self.move: int | None = None

    def at_move(self, move: int) -> Self:
        self.move = move
        return self

    def message(self, language: str = "en") -> str:
        message = text(language, f"error.{self.cause}", **self.details)
        if "nearest" in self.details:
            message += " " + text(language, "error.nearest", **self.details)
        if self.move is not None:
            message = text(language, "error.at_move", move=self.move, message=message)
        return message

    def to_json(self) -> dict[str, Any]:
        found = {"reason": self.reason, "message": self.message(), "cause": self.cause, "details": self.details}
        return found if self.move is None else found | {"move": self.move}

    def __str__(self) -> str:
        return self.message()


class IllegalMoveError(PasyansError):
    """A readable move that breaks the rule named by `rule`."""

    def __init__(self, rule: str, game: str) -> None:
        super().__init__("illegal_move", rule, game=game)
        self.args = (rule, game)
        self.rule = rule

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rule": self.rule}


def quote(value: object) -> str:
    """User input made safe for a message: short, on one line, and with no control characters."""
    try:
        written = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):  # A program's own object, or one too long or deep to print.
        written = f"<{type(value).__name__}>"
    if len(written) > _LONGEST_QUOTE:
        written = written[:_LONGEST_QUOTE] + "…"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in written)


def unknown_name(
    reason: str, cause: str, name: object, known: Iterable[str], aliases: Iterable[str] = ()
) -> PasyansError:
    """The error for a name that is not one of `known`, suggesting the most similar known name or alias."""
    names = list(known)
    typed = name[:_LONGEST_QUOTE].lower() if isinstance(name, str) else quote(name)
    nearest = get_close_matches(typed, [*names, *aliases], n=1, cutoff=0.6)
    guess = {"nearest": quote(nearest[0])} if nearest else {}
    return PasyansError(reason, cause, value=quote(name), known=", ".join(names), **guess)
