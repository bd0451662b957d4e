"""A game of release 0.1, from a row of its database or a line of its export, as a document."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, cast

from pasyans.core.errors import PasyansError
from pasyans.core.record import Record
from pasyans.formats.api_games import is_dead_end
from pasyans.formats.document import Document, check_moves, check_shape, deal_keys
from pasyans.formats.position_cache import Deal, position_after

_RECORD_KEYS = ("format", "game", "rules", "number", "layout", "moves")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def writer_name(moves: str, cursor: int) -> str:
    """That release named no writers. With a hash of the moves for a name, only equal copies merge into one line.

    The page gives the same name to the game that its unsent moves follow.
    """
    number = 0
    for letter in f"{moves}|{cursor}":
        number = (number * 31 + ord(letter)) % 2**32
    return f"r{number}"


def document_from_row(row: Mapping[Any, Any]) -> Document:
    """Raises `PasyansError` if the row is damaged."""
    try:
        *columns, stock = (pile.split() for pile in row["layout"].split("/"))
        deal = {"game": row["game"], "rules": json.loads(row["rules"]), "number": row["number"]}
        record = Record.from_json(deal | {"layout": {"columns": columns, "stock": stock}})
        facts = {"joined": [int(index) for index in row["joined"].split()], "help": row["help_used"].split()}
        # The limit on moves is for input, not for what is stored.
        return _document(replace(record, moves=tuple(row["moves"].split())), {**row, **facts})
    except (PasyansError, ValueError, TypeError, AttributeError, OverflowError) as error:
        raise PasyansError("unavailable", "game_damaged") from error


def document_from_line(line: Mapping[str, Any]) -> Document:
    """`line` is a game's line of export 1, whose keys and their types have been checked. Its `meta` is left out."""
    record = Record.from_json({key: line[key] for key in _RECORD_KEYS if key in line})
    return _document(record, {**line, "fork_of": line["fork_of"] and line["fork_of"]["id"]})


def _document(record: Record, facts: Mapping[str, Any]) -> Document:
    keys, moves, cursor = deal_keys(record), record.moves, facts["cursor"]
    deal = Deal(facts["id"], record.rules, keys["number"], keys["layout"])
    ends = {made: position_after(deal, moves[:made]) for made in (cursor, len(moves))}
    created_at, at = _milliseconds(facts["created_at"]), _milliseconds(facts["finished_at"] or facts["visited_at"])
    won, text = None, " ".join(moves)
    if facts["outcome"] == "won":
        # The first win froze the score, and the moves may have gone anywhere since.
        is_replayable = ends[len(moves)].status == "won" and facts["move_count"] == len(moves)
        won = {"day": None, "move_count": facts["move_count"], "replayable": is_replayable}
    line = {
        "steps": {writer_name(text, cursor): facts["version"] + 1},
        "moves": text,
        "cursor": cursor,
        "joined": facts["joined"],
        "undos": facts["undos"],
        "elapsed_ms": facts["elapsed_ms"],
        "at": at,
        "order": at,
        "dead_end": next((made for made, position in ends.items() if is_dead_end(position)), None),
        "won": won,
    }
    began = min(created_at, at)
    data = {
        "id": facts["id"],
        **keys,
        "origin": facts["origin"],
        "fork_of": facts["fork_of"],
        "created_at": created_at,
        "began": {"at": began, "order": began} if facts["version"] or moves else None,
        "help": dict.fromkeys(facts["help"], at),
        "lines": [line],
    }
    game = cast(Document, check_shape(data))
    check_moves(game)
    return game


def _milliseconds(moment: datetime | str) -> int:
    """A time with no zone is UTC."""
    parsed = moment if isinstance(moment, datetime) else datetime.fromisoformat(moment)
    return (parsed.replace(tzinfo=parsed.tzinfo or UTC) - _EPOCH) // timedelta(milliseconds=1)
