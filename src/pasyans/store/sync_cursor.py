"""The games that a device has yet to fetch, the latest first."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from pasyans.formats.document import text_of
from pasyans.store.games import Games
from pasyans.store.rows import GameRow
from pasyans.store.schema import games

PAGE_SIZE = 200
MAX_GAPS = 8
CURSOR = rf"^(?:[0-9]{{1,18}}(?:\.[0-9]{{1,18}}-[0-9]{{1,18}}){{0,{MAX_GAPS}}})?$"


class Cursor(NamedTuple):
    """The device has every change up to `top`, but for those in the gaps."""

    top: int
    gaps: tuple[tuple[int, int], ...] = ()  # Past the first number and up to the second. The latest comes first.

    @classmethod
    def read(cls, text: str) -> "Cursor":
        if "." not in text:
            return cls(int(text or 0))
        top, *gaps = text.split(".")
        return cls(int(top), tuple((int(low), int(high)) for low, _, high in (gap.partition("-") for gap in gaps)))

    def __str__(self) -> str:
        return str(self.top) + "".join([f".{low}-{high}" for low, high in self.gaps])

    def advanced(self, before: int, after: int) -> "Cursor":
        """The player's last change was `before`, and the device's own changes took it to `after`."""
        gaps = ((self.top, before), *self.gaps) if before > self.top else self.gaps
        if len(gaps) > MAX_GAPS:  # Some games are then fetched twice.
            gaps = (*gaps[:-2], (gaps[-1][0], gaps[-2][1]))
        return Cursor(after, gaps)


class Page(NamedTuple):
    texts: list[str]
    cursor: Cursor
    remaining: int


def next_page(player: Games, cursor: Cursor, excluded: Collection[str]) -> Page:
    """It needs no lock: a game that changes meanwhile takes a number past `cursor.top`, and is fetched later."""
    found: list[sa.Row[str, int]] = []
    with player.database.reading() as connection:
        for gap in cursor.gaps:
            query = sa.select(games.c.id, games.c.change).where(*_within(player, gap)).order_by(games.c.change.desc())
            found += connection.execute(query.limit(PAGE_SIZE - len(found)))
    rows = player.read_some([game_id for game_id, _ in found]) if found else {}
    texts = [text for row in rows.values() if row and row.id not in excluded and (text := _text_of(row))]
    if len(rows) == len(found) < PAGE_SIZE:
        return Page(texts, Cursor(cursor.top), 0)
    below = found[len(rows) - 1].change - 1
    gaps = tuple((low, min(high, below)) for low, high in cursor.gaps if low < below)
    with player.database.reading() as connection:
        remaining = sum(connection.scalar(sa.select(sa.func.count()).where(*_within(player, gap))) or 0 for gap in gaps)
    return Page(texts, Cursor(cursor.top, gaps if remaining else ()), remaining)


def _within(player: Games, gap: tuple[int, int]) -> tuple[sa.ColumnElement[bool], ...]:
    return games.c.player_id == player.player_id, games.c.change > gap[0], games.c.change <= gap[1]


def _text_of(row: GameRow) -> str | None:
    """A damaged game is not synced. An export reports it."""
    if row.checksum_matches:
        return row.document
    return text_of(stored) if (stored := row.stored()) else None
