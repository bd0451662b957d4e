"""One player's games. Each change is one transaction, guarded by the game's version."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.rules.games import GAMES
from pasyans.rules.history import History
from pasyans.store.database import Database
from pasyans.store.rows import (
    DEAL,
    VARIANT,
    StoredGame,
    deal_values,
    family_of,
    game_from,
    line_values,
    now,
    score_values,
)
from pasyans.store.schema import games, players
from pasyans.store.steps import Errand, Step, take_all

Origin: TypeAlias = Literal["deal", "import", "restart", "fork"]
Help: TypeAlias = Literal["hint", "solver"]  # The solver sees hidden cards, and a hint does not.

_LOCAL_PLAYER = "local"


class Games:
    def __init__(self, database: Database, player_id: str) -> None:
        self.database = database
        self.player_id = player_id

    @classmethod
    def of_local_player(cls, database: Database) -> "Games":
        with database.writing() as connection:
            if not connection.scalar(sa.select(players.c.id).where(players.c.id == _LOCAL_PLAYER)):
                connection.execute(players.insert(), {"id": _LOCAL_PLAYER, "created_at": now()})
        return cls(database, _LOCAL_PLAYER)

    def get(self, game_id: str) -> StoredGame:
        with self.database.reading() as connection:
            return self._get(connection, game_id)

    def current(self) -> list[StoredGame]:
        """The game of each kind that was visited last, the most recent first."""
        with self.database.reading() as connection:
            rows = [row for game in GAMES if (row := self._latest(connection, games.c.game == game))]
        found = []
        for row in sorted(rows, key=lambda row: row["visited_at"], reverse=True):
            with suppress(PasyansError):  # One damaged game must not bar the way to a new one.
                found.append(game_from(row))
        return found

    def create(
        self, history: History, origin: Origin, request_id: str | None = None, *, any_deal: bool = False
    ) -> StoredGame:
        """`any_deal` means that the deal was drawn at random, so the same request sent again has another."""
        with self.database.writing(self.player_id) as connection:
            row = request_id and self._latest(connection, games.c.request_id == request_id)
            if not row:
                return self._insert(connection, history, origin=origin, request_id=request_id)
        if not _is_same_deal(row, history, VARIANT if any_deal else DEAL):
            raise PasyansError("bad_record", "request_id_reused")
        return game_from(row)

    def resume_or_create(self, history: History) -> StoredGame:
        """Goes back to an unfinished game of the same deal and rules, if there is one."""
        deal = deal_values(history.line)
        same_deal = [games.c[name] == deal[name] for name in DEAL]
        unfinished = games.c.outcome.is_(None) | (games.c.outcome == "stuck")
        with self.database.writing(self.player_id) as connection:
            if row := self._latest(connection, unfinished, *same_deal):
                self._visit(connection, row["id"])
                return game_from(row)
            return self._insert(connection, history, origin="deal")

    def offshoot(
        self,
        game_id: str,
        history: History,
        origin: Literal["deal", "restart", "fork"],
        parent_id: str | None,
        joined: Iterable[int] = (),
    ) -> StoredGame:
        """Stores, once, a game that the page began under an id of its own, perhaps while the server was away."""
        with self.database.writing(self.player_id) as connection:
            if connection.scalar(sa.select(games.c.id).where(games.c.id == game_id)):
                return self._get(connection, game_id)
            if origin != "fork" and not history.line.moves:
                return self._insert(connection, history, id=game_id, origin=origin)
            marks = sorted({index for index in joined if 0 < index < len(history.line.moves)})
            own = {"id": game_id, "joined": " ".join(map(str, marks))}
            parent = self._latest(connection, games.c.id == parent_id)
            if origin == "fork" and parent and _is_same_deal(parent, history, DEAL):
                # It takes over the score so far, so that forking hides no undo or help.
                own["help_used"] = parent["help_used"]
                if parent["origin"] != "import":
                    score = {name: parent[name] for name in ("undos", "elapsed_ms")}
                    return self._insert(connection, history, **own, origin=origin, fork_of=family_of(parent), **score)
            return self._insert(connection, history, **own, origin="import")

    def visit(self, game_id: str) -> StoredGame:
        """Makes it the game that the player comes back to."""
        with self.database.writing(self.player_id) as connection:
            game = self._get(connection, game_id)
            self._visit(connection, game_id)
            return game

    def mark_helped(self, game_id: str, kind: Help) -> None:
        """Every line of the game that is not yet won, as help with one serves the others. No version changes."""
        family = sa.func.coalesce(games.c.fork_of, games.c.id)
        with self.database.writing(self.player_id) as connection:
            if not (row := self._latest(connection, games.c.id == game_id)):
                raise PasyansError("not_found", "no_such_game")
            unmarked = games.update().where(
                games.c.player_id == self.player_id,
                games.c.number == row["number"],  # For its index.
                family == family_of(row),
                games.c.outcome.is_distinct_from("won"),
                ~games.c.help_used.contains(kind),
            )
            connection.execute(unmarked.values(help_used=sa.func.ltrim(games.c.help_used + f" {kind}")))

    def take(self, game_id: str, step: Step) -> StoredGame:
        (result,) = take_all(self.database, [Errand(game_id, [step], self.player_id)])
        if isinstance(result, PasyansError):
            raise result
        return result

    def _latest(self, connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> sa.RowMapping | None:
        own = sa.select(games).where(games.c.player_id == self.player_id, *conditions)
        return connection.execute(own.order_by(games.c.visited_at.desc()).limit(1)).mappings().first()

    def _get(self, connection: sa.Connection, game_id: str) -> StoredGame:
        if row := self._latest(connection, games.c.id == game_id):
            return game_from(row)
        raise PasyansError("not_found", "no_such_game")

    def _insert(self, connection: sa.Connection, history: History, **particular: object) -> StoredGame:
        values: dict[str, Any] = {
            "id": secrets.token_hex(10),
            "player_id": self.player_id,
            "version": 0,
            "created_at": now(),
            "help_used": "",
            **deal_values(history.line),
            **line_values(history),
            **score_values(history, undos=0, elapsed_ms=0),
            **particular,
        }
        connection.execute(games.insert(), values)
        return self._get(connection, values["id"])

    def _visit(self, connection: sa.Connection, game_id: str) -> None:
        connection.execute(games.update().where(games.c.id == game_id), {"visited_at": now()})


def _is_same_deal(row: sa.RowMapping, history: History, names: tuple[str, ...]) -> bool:
    deal = deal_values(history.line)
    return all(row[name] == deal[name] for name in names)
