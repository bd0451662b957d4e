"""Compares a game's lines, and merges two copies of it. A differential test holds `page/history/document.js` to it."""

import json
from collections.abc import Iterable
from operator import itemgetter
from typing import get_args

from pasyans.formats.document import Document, Line, Origin, Steps, Stored, is_game

_ORIGINS = get_args(Origin)
_facts = itemgetter("origin", "fork_of", "created_at", "began", "help")


def includes(a: Steps, b: Steps) -> bool:
    """Whether `a` has seen every step of `b`."""
    return all(a.get(writer, 0) >= count for writer, count in b.items())


def continues(a: Line, b: Line) -> bool:
    """Whether `a` is `b` with further steps."""
    return a["steps"] != b["steps"] and includes(a["steps"], b["steps"])


def covers(a: Line, b: Line) -> bool:
    """Whether `a` has every move of `b`, undone ones too."""
    return not b["moves"] or f"{a['moves']} ".startswith(f"{b['moves']} ")


def join_steps(every: Iterable[Steps]) -> Steps:
    joined: Steps = {}
    for steps in every:
        for writer, count in steps.items():
            joined[writer] = max(count, joined.get(writer, 0))
    return joined


def version_of(game: Document) -> int:
    lines = game["lines"]
    return sum((lines[0]["steps"] if len(lines) == 1 else join_steps(line["steps"] for line in lines)).values()) - 1


def canonical(value: object) -> str:
    """The same text for equal values, whatever the order of their keys."""
    return json.dumps(_as_pairs(value), separators=(",", ":"))


def _as_pairs(value: object) -> object:
    return [[key, _as_pairs(value[key])] for key in sorted(value)] if isinstance(value, dict) else value


def merge(a: Stored, b: Stored) -> Stored:
    """Commutative, associative and idempotent. `b` is a copy of the same game."""
    if not is_game(a):
        return a
    if not is_game(b):
        return b
    if _facts(a) == _facts(b):
        return {**a, "lines": kept_lines(a["lines"] + b["lines"])}
    began = [stamp for stamp in (a["began"], b["began"]) if stamp]
    return {
        **a,
        "origin": max(a["origin"], b["origin"], key=_ORIGINS.index),
        "fork_of": max(a["fork_of"] or "", b["fork_of"] or "") or None,
        "created_at": min(a["created_at"], b["created_at"]),
        "began": min(began, key=lambda stamp: (stamp["order"], stamp["at"]), default=None),
        "help": a["help"] | {kind: min(order, a["help"].get(kind, order)) for kind, order in b["help"].items()},
        "lines": kept_lines(a["lines"] + b["lines"]),
    }


def kept_lines(lines: list[Line]) -> list[Line]:
    """Each once: those that won, and those that no other continues."""
    if len(lines) == 2 and not lines[0]["won"] and continues(lines[1], lines[0]):  # As after nearly every move.
        return lines[1:]
    kept = [line for line in lines if line["won"] or not any(continues(other, line) for other in lines)]
    if len(kept) == 1:
        return kept
    unique = {(line["order"], canonical(line)): line for line in kept}
    return [unique[key] for key in sorted(unique)]


def open_lines(game: Document) -> list[Line]:
    """The lines that can be played on, but for those whose moves are all in a longer or a later one."""
    lines = game["lines"]
    if len(lines) == 1:
        return lines
    heads = [line for line in lines if not any(continues(other, line) for other in lines)]

    def is_redundant(place: int, line: Line) -> bool:
        return any(
            covers(other, line) and (other["moves"] != line["moves"] or index > place)
            for index, other in enumerate(heads)
        )

    return [line for place, line in enumerate(heads) if not is_redundant(place, line)]


def current_line(game: Document) -> Line:
    """The one that the game opens on, and that the public routes move."""
    return open_lines(game)[-1]
