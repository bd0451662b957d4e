"""Which numbered deals of a variant a player has met, and won."""

from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from pasyans.rules.position import Rules
from pasyans.store.database import Database
from pasyans.store.results import lines
from pasyans.store.rows import rules_value
from pasyans.store.schema import games


class Attempt(NamedTuple):
    number: int
    won: bool
    played_at: datetime  # When it ended, or else when it was last open.


def numbers_met(database: Database, player_id: str, rules: Rules) -> list[int]:
    """Each once, the one seen longest ago first. A deal that was only looked at counts, or it could come twice."""
    query = (
        sa.select(games.c.number)
        .where(games.c.player_id == player_id, games.c.game == rules.game, games.c.rules == rules_value(rules))
        .group_by(games.c.number)
        .order_by(sa.func.max(games.c.visited_at))
    )
    with database.reading() as connection:
        return [int(number) for number in connection.scalars(query) if _is_number(number)]


def attempts(database: Database, player_id: str, rules: Rules) -> list[Attempt]:
    """The games in which a move was made, the earliest first. One from a file may be anyone's, and is left out."""
    line = lines(player_id, rules.game)
    query = (
        sa.select(*line.c["number", "outcome", "played_at"])
        .where(line.c.rules == rules_value(rules), line.c.origin != "import")
        .order_by(line.c.played_at)
    )
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return [
        Attempt(int(row.number), row.outcome == "won", row.played_at.replace(tzinfo=UTC))
        for row in rows
        if _is_number(row.number)
    ]


def _is_number(stored: str | None) -> bool:
    """A bare layout has none, and one damaged game must not bar the way to a new one."""
    return stored is not None and stored.isdecimal()
