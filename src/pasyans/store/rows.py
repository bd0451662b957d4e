"""A game to and from its row."""

import json
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.rules.games import parse_rules
from pasyans.rules.history import History, dump_cache, resume
from pasyans.rules.position import Layout, Rules
from pasyans.rules.record import Record


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    version: int
    history: History
    outcome: str | None
    undos: int
    elapsed_ms: int
    joined: str  # As in its column.


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def game_from(row: sa.RowMapping) -> StoredGame:
    try:
        history = _history_from(row)
    except (PasyansError, ValueError) as error:
        raise PasyansError("unavailable", "game_damaged") from error
    return StoredGame(
        row["id"], row["version"], history, row["outcome"], row["undos"], row["elapsed_ms"], row["joined"]
    )


def _history_from(row: sa.RowMapping) -> History:
    *columns, stock = (tuple(pile.split()) for pile in row["layout"].split("/"))
    line = Record(
        parse_rules(row["game"], json.loads(row["rules"])),
        None if row["number"] is None else int(row["number"]),
        Layout(tuple(columns), stock),
        tuple(row["moves"].split()),
        None if row["meta"] is None else json.loads(row["meta"]),
    )
    checksum, _, cache = (row["cache"] or "").partition(" ")
    if checksum == _checksum(dict(row), cache):
        return resume(line, row["cursor"], cache)
    return History.replay(Record.from_json(line.to_json()), row["cursor"])


def _checksum(values: dict[str, Any], cache: str) -> str:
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


def line_values(history: History) -> dict[str, Any]:
    values = {"moves": " ".join(history.line.moves), "cursor": history.cursor, "visited_at": now()}
    cache = dump_cache(history)
    return values | {"cache": f"{_checksum(deal_values(history.line) | values, cache)} {cache}"}


def score_values(history: History, undos: int, elapsed_ms: int) -> dict[str, Any]:
    status = history.position.status
    stuck = "stuck" if history.position.stuck else None
    return {
        "outcome": stuck if status == "playing" else status,
        "finished_at": None if status == "playing" else now(),
        "move_count": history.cursor,
        "undos": undos,
        "elapsed_ms": elapsed_ms,
    }
