"""A game to and from its row."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeAlias

from pasyans.rules.errors import PasyansError
from pasyans.rules.games import parse_rules
from pasyans.rules.history import History, dump_cache, resume
from pasyans.rules.position import Layout, Rules
from pasyans.rules.record import Record

Row: TypeAlias = Mapping[Any, Any]

# The columns that two games of one variant, or of one deal, have in common.
VARIANT = ("game", "rules")
DEAL = (*VARIANT, "number", "layout")


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    version: int
    history: History
    outcome: str | None
    undos: int
    elapsed_ms: int
    joined: str  # These two are as in their columns.
    help_used: str = ""


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def family_of(row: Row) -> str:
    """The id of the game that its forks all come from."""
    return str(row["fork_of"] or row["id"])


def game_from(row: Row) -> StoredGame:
    try:
        history = _history_from(row)
        if not all(map(str.isdecimal, row["joined"].split())):
            raise ValueError(row["joined"])
    except (PasyansError, ValueError) as error:
        raise PasyansError("unavailable", "game_damaged") from error
    rest = (row[name] for name in ("outcome", "undos", "elapsed_ms", "joined", "help_used"))
    return StoredGame(row["id"], row["version"], history, *rest)


def _history_from(row: Row) -> History:
    *columns, stock = (tuple(pile.split()) for pile in row["layout"].split("/"))
    line = Record(
        parse_rules(row["game"], json.loads(row["rules"])),
        None if row["number"] is None else int(row["number"]),
        Layout(tuple(columns), stock),
        tuple(row["moves"].split()),
        None if row["meta"] is None else json.loads(row["meta"]),
    )
    checksum, _, cache = (row["cache"] or "").partition(" ")
    if checksum == _checksum(row, cache):
        return resume(line, row["cursor"], cache)
    checked = Record.from_json(replace(line, moves=()).to_json())  # The limit on moves is for input, not for these.
    return History.replay(replace(checked, moves=line.moves), row["cursor"])


def _checksum(values: Row, cache: str) -> str:
    """Ties the cache to its record. SQLite does not notice a changed byte inside a value."""
    parts = [*(values[name] for name in ("rules", "number", "layout", "moves", "cursor")), cache]
    return f"{zlib.crc32('|'.join(map(str, parts)).encode()):08x}"


def rules_value(rules: Rules) -> str:
    return json.dumps(rules.options, sort_keys=True)


def deal_values(record: Record) -> dict[str, Any]:
    """The columns that never change."""
    return {
        "game": record.rules.game,
        "rules": rules_value(record.rules),
        "number": None if record.number is None else str(record.number),
        "layout": "/".join(" ".join(pile) for pile in (*record.layout.columns, record.layout.stock)),
        "meta": None if record.meta is None else json.dumps(record.meta),
    }


def line_values(history: History, deal: Row | None = None) -> dict[str, Any]:
    """`deal` is the game's `deal_values`, if they are at hand."""
    values = {"moves": " ".join(history.line.moves), "cursor": history.cursor, "visited_at": now()}
    cache = dump_cache(history)
    return values | {"cache": f"{_checksum({**(deal or deal_values(history.line)), **values}, cache)} {cache}"}


def score_values(history: History, undos: int, elapsed_ms: int, *, may_be_stuck: bool = True) -> dict[str, Any]:
    """The search for `stuck` is wasted on a position that the game is about to leave."""
    status = history.position.status
    stuck = "stuck" if may_be_stuck and history.position.stuck else None
    return {
        "outcome": stuck if status == "playing" else status,
        "finished_at": None if status == "playing" else now(),
        "move_count": history.cursor,
        "undos": undos,
        "elapsed_ms": elapsed_ms,
    }
