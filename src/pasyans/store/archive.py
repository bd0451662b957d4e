"""All of a player's games: taken out, brought in beside those that are there, or deleted."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.rules.history import History
from pasyans.store.database import Database
from pasyans.store.rows import DEAL, Row, deal_values, family_of, game_from, line_values
from pasyans.store.schema import games, players, settings

# `forked`: the game had gone another way here, so the copy was added as a second line of it.
Placing: TypeAlias = Literal["added", "updated", "skipped", "forked"]

_SCORE = ("outcome", "finished_at", "move_count", "undos", "elapsed_ms", "help_used")
_PROGRESS = ("moves", "cursor", "cache", "joined", "version", *_SCORE)
_FACTS = ("id", "origin", "fork_of", "joined", "version", "created_at", "visited_at", *_SCORE)
_DELETED_AT_ONCE = 100


class Copy(NamedTuple):
    """A game outside the database."""

    history: History
    facts: dict[str, Any]  # The columns that its moves do not tell.
    family_created_at: datetime | None  # Of the game that `fork_of` names, which may have another id elsewhere.


@dataclass(frozen=True, slots=True)
class Damaged:
    id: str
    remains: Row  # Empty if the row cannot be read at all.


def count_games(database: Database, player_id: str) -> int:
    with database.reading() as connection:
        return connection.scalar(sa.select(sa.func.count()).where(games.c.player_id == player_id)) or 0


def game_ids(database: Database, player_id: str) -> Sequence[str]:
    """A fork comes after the game that it split from."""
    order = (games.c.fork_of.is_not(None), games.c.created_at, games.c.id)
    with database.reading() as connection:
        return connection.scalars(sa.select(games.c.id).where(games.c.player_id == player_id).order_by(*order)).all()


def take_out(database: Database, player_id: str, ids: Sequence[str]) -> Iterator[Copy | Damaged]:
    """A row at a time, so that damage stays in its row, and no lock or connection is held in between."""
    first = games.alias()
    family_created_at = sa.select(first.c.created_at).where(
        first.c.id == games.c.fork_of, first.c.player_id == player_id
    )
    query = sa.select(games, family_created_at.scalar_subquery().label("family_created_at")).where(
        games.c.id == sa.bindparam("id"), games.c.player_id == player_id
    )
    for game_id in ids:
        row: Row | None = {}
        try:
            with database.reading() as connection:
                row = connection.execute(query, {"id": game_id}).mappings().first()
            if not row:
                raise PasyansError("not_found", "no_such_game")
            yield Copy(game_from(row).history, {name: row[name] for name in _FACTS}, row["family_created_at"])
        except (PasyansError, ValueError, TypeError, AttributeError) as error:
            # The first two are what SQLite makes of a bad page.
            is_damage = ("database_damaged", "database_failed", "game_damaged")
            if isinstance(error, PasyansError) and error.cause not in is_damage:
                raise
            yield Damaged(game_id, {name: row[name] for name in (*DEAL, "moves", "cursor", "meta")} if row else {})


def bring_in(database: Database, player_id: str, copies: Sequence[Copy]) -> list[Placing]:
    """In one transaction, so a few at a time."""
    rows = [_row_of(copy) | {"player_id": player_id} for copy in copies]
    moments = [moment for copy in copies for moment in (copy.facts["created_at"], copy.family_created_at) if moment]
    with database.writing(player_id) as connection:
        shelf = _Shelf(connection, player_id, rows, moments)
        return [shelf.place(row, copy.family_created_at) for row, copy in zip(rows, copies, strict=True)]


def erase(database: Database, player_id: str, *, keep_player: bool) -> None:
    """In small transactions, to let others move. The keys go last, so that the player can finish what was cut short."""
    some = sa.select(games.c.id).where(games.c.player_id == player_id).limit(_DELETED_AT_ONCE)
    while True:
        with database.writing(player_id) as connection:
            if connection.execute(games.delete().where(games.c.id.in_(some))).rowcount < _DELETED_AT_ONCE:
                connection.execute(settings.delete().where(settings.c.player_id == player_id))
                if not keep_player:
                    connection.execute(players.delete().where(players.c.id == player_id))
                return


class _Shelf:
    """Knows a game by its deal and the microsecond at which it began, as its id may be another player's here."""

    def __init__(self, connection: sa.Connection, player_id: str, rows: Sequence[Row], moments: list[datetime]) -> None:
        self._connection = connection
        self._own = sa.select(games).where(games.c.player_id == player_id).with_for_update()
        self._taken = set(connection.scalars(sa.select(games.c.id).where(games.c.id.in_([row["id"] for row in rows]))))
        self._begun_at: dict[datetime | None, list[str]] = defaultdict(list)
        numbers = {row["number"] for row in rows}
        # By number for its index, and apart, because SQLite would read all the player's games for an OR.
        for numbered in (games.c.number.in_(numbers - {None}), *[games.c.number.is_(None)] * (None in numbers)):
            query = sa.select(games.c.id, games.c.created_at).where(games.c.player_id == player_id, numbered)
            for game_id, created_at in connection.execute(query.where(games.c.created_at.in_(moments))):
                self._begun_at[created_at].append(game_id)

    def place(self, row: dict[str, Any], family_created_at: datetime | None) -> Placing:
        twins = self._twins(row, row["id"], row["created_at"])
        # A line that an earlier import forked off shares its game's moment, but not its origin.
        same = next((twin for twin in twins if twin["id"] == row["id"] or twin["origin"] == row["origin"]), None)
        if not same:
            if row["fork_of"] and (family := self._twins(row, row["fork_of"], family_created_at)):
                row["fork_of"] = family_of(family[0])
            self._add(row)
            return "added"
        if any(twin["version"] > row["version"] and _continues(twin, row) for twin in twins):
            return "skipped"
        if earlier := next((twin for twin in twins if _continues(row, twin)), None):
            return self._update(earlier, row)
        # As with any fork, a game from a file does not become the player's own.
        self._add(row if row["origin"] == "import" else row | {"origin": "fork", "fork_of": family_of(same)})
        return "forked"

    def _twins(self, row: Row, game_id: str, created_at: datetime | None) -> list[Row]:
        """The one with that id first, and then the furthest on."""
        ids = [*self._begun_at[created_at], *{game_id} & self._taken]
        if not ids:
            return []
        query = self._own.where(games.c.id.in_(ids)).order_by(games.c.id != game_id, games.c.version.desc(), games.c.id)
        found = self._connection.execute(query).mappings()
        return [twin for twin in found if all(twin[name] == row[name] for name in DEAL)]

    def _add(self, row: dict[str, Any]) -> None:
        if row["id"] in self._taken:
            row["id"] = secrets.token_hex(10)
        self._connection.execute(games.insert(), row)
        self._taken.add(row["id"])
        self._begun_at[row["created_at"]].append(row["id"])

    def _update(self, earlier: Row, later: Row) -> Placing:
        """Help and a visit raise no version, so either copy may know of more."""
        values = {name: later[name] for name in _PROGRESS} if later["version"] > earlier["version"] else {}
        values["visited_at"] = max(earlier["visited_at"], later["visited_at"])
        if later["outcome"] != "won":
            values["help_used"] = " ".join(dict.fromkeys(f"{earlier['help_used']} {later['help_used']}".split()))
        if all(earlier[name] == value for name, value in values.items()):
            return "skipped"
        self._connection.execute(games.update().where(games.c.id == earlier["id"]), values)
        return "updated"


def _row_of(copy: Copy) -> dict[str, Any]:
    deal = deal_values(copy.history.line)
    return deal | line_values(copy.history, deal) | copy.facts


def _continues(later: Row, earlier: Row) -> bool:
    """Whether `later` can stand for `earlier`: no standing move, win, undo or time at the table would be lost."""
    if later["version"] == earlier["version"]:
        return all(later[name] == earlier[name] for name in ("moves", "cursor", "undos", "elapsed_ms", "move_count"))
    standing = earlier["moves"].split()[: earlier["cursor"]]
    return (
        later["moves"].split()[: len(standing)] == standing
        and all(later[name] >= earlier[name] for name in ("version", "undos", "elapsed_ms"))
        and (earlier["outcome"] != "won" or all(later[name] == earlier[name] for name in ("outcome", "finished_at")))
    )
