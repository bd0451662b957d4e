"""A player's past games of one kind, a page at a time. Both lines of a fork are listed: either can be played on."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from pasyans.store.database import Database
from pasyans.store.games import Origin
from pasyans.store.results import Result, lines

PAGE_SIZE = 20


@dataclass(frozen=True, slots=True)
class PastGame:
    id: str
    played_at: datetime
    origin: Origin
    number: str | None
    rules: dict[str, Any]
    result: Result
    move_count: int
    elapsed_ms: int | None  # None if the game was not timed here from its first move.
    helped: bool  # By a hint or the solver, before any win.


@dataclass(frozen=True, slots=True)
class Page:
    games: list[PastGame]
    more: bool


def past_games(database: Database, player_id: str, game: str, before: tuple[datetime, str] | None = None) -> Page:
    """The latest first. `before` is the time and id of the last one shown, so that play meanwhile shifts no page."""
    line = lines(player_id, game)
    query = sa.select(line).order_by(line.c.played_at.desc(), line.c.id.desc()).limit(PAGE_SIZE + 1)
    if before:
        played_at, game_id = before
        query = query.where((line.c.played_at < played_at) | ((line.c.played_at == played_at) & (line.c.id < game_id)))
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return Page([_past_game(row) for row in rows[:PAGE_SIZE]], more=len(rows) > PAGE_SIZE)


def _past_game(row: sa.Row[Any]) -> PastGame:
    return PastGame(
        id=row.id,
        played_at=row.played_at.replace(tzinfo=UTC),
        origin=row.origin,
        number=row.number,
        rules=_options(row.rules),
        result=row.result,
        move_count=row.move_count,
        elapsed_ms=row.elapsed_ms if row.elapsed_ms and row.origin != "import" else None,
        helped=bool(row.help_used),
    )


def _options(stored: str) -> dict[str, Any]:
    """One damaged game must not hide the others. Opening it says what is wrong."""
    try:
        return dict(json.loads(stored))
    except (TypeError, ValueError):
        return {}
