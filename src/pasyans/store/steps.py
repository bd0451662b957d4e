"""Moves, undos and redos. Those of many players are stored in one transaction, which costs little more than one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.rules.history import History
from pasyans.rules.limits import MOST_MOVES, too_many_moves
from pasyans.rules.notation import canonical_move
from pasyans.store.database import Database
from pasyans.store.players import players_of
from pasyans.store.rows import StoredGame, game_from, line_values, score_values
from pasyans.store.schema import games, requests

_GAME_IDS = sa.bindparam("game_ids", expanding=True, type_=sa.Text)
# In one order, so that two processes never wait for each other.
_LOCK = sa.select(games).where(games.c.id.in_(_GAME_IDS)).order_by(games.c.id).with_for_update(key_share=True)
_MADE = sa.select(requests).where(
    requests.c.game_id.in_(_GAME_IDS), requests.c.id.in_(sa.bindparam("request_ids", expanding=True))
)
_UPDATE = games.update().where(games.c.id == sa.bindparam("game_id"))
_REMEMBER = requests.insert()
_SCORE = ("outcome", "finished_at", "move_count", "undos", "elapsed_ms")


class StaleVersionError(PasyansError):
    def __init__(self, game: StoredGame) -> None:
        super().__init__("stale_version", "stale_version")
        self.game = game


@dataclass(frozen=True, slots=True)
class Step:
    kind: Literal["move", "undo", "redo"]
    version: int
    move: str = ""
    request_id: str | None = None
    elapsed_ms: int = 0  # Time at the table since the step before.
    joined: bool = False  # The move belongs with the one before.

    @property
    def action(self) -> str:
        try:
            return canonical_move(self.move) if self.kind == "move" else self.kind
        except PasyansError:  # It is refused when it is played, with its place in the game.
            return self.move

    def after(self, history: History) -> History:
        if self.kind != "move":
            return history.undo() if self.kind == "undo" else history.redo()
        if history.cursor >= MOST_MOVES:
            raise too_many_moves()
        return history.play(self.move)


@dataclass(frozen=True, slots=True)
class Errand:
    """Steps in one game, of which all are stored or none. It names its player, or has the secret of their device."""

    game_id: str
    steps: Sequence[Step]
    player_id: str | None = None
    device: str | None = None


def take_all(database: Database, errands: Sequence[Errand]) -> list[StoredGame | PasyansError]:
    """As if one after another. An errand that is refused spoils no other; a failure of the database is raised."""
    results: list[StoredGame | PasyansError] = []
    with database.writing() as connection:
        batch = _Batch(connection, errands)
        for errand in errands:
            try:
                results.append(batch.take(errand))
            except PasyansError as error:
                results.append(error)
        batch.write(connection)
    return results


class _Batch:
    def __init__(self, connection: sa.Connection, errands: Sequence[Errand]) -> None:
        wanted = {"game_ids": list({errand.game_id for errand in errands})}
        self._rows = {row["id"]: dict(row) for row in connection.execute(_LOCK, wanted).mappings().all()}
        self._players = players_of(connection, {errand.device for errand in errands if errand.device})
        request_ids = list({step.request_id for errand in errands for step in errand.steps if step.request_id})
        made = connection.execute(_MADE, wanted | {"request_ids": request_ids}).all() if request_ids else ()
        self._made: dict[tuple[str, str], str] = {(row.game_id, row.id): row.action for row in made}
        self._new_requests: list[dict[str, str]] = []
        self._changes: dict[str, dict[str, Any]] = {}

    def take(self, errand: Errand) -> StoredGame:
        row = self._rows.get(errand.game_id)
        if not row or row["player_id"] != (errand.player_id or self._players.get(errand.device or "")):
            raise PasyansError("not_found", "no_such_game")
        game = stored = game_from(row)
        score = {name: row[name] for name in _SCORE}
        made: dict[tuple[str, str], str] = {}
        for step in errand.steps:
            key = (game.id, step.request_id or "")
            if done := self._made.get(key) or made.get(key):
                if done != step.action:
                    raise PasyansError("bad_record", "request_id_reused")
                continue
            if step.version != game.version:
                raise StaleVersionError(stored)
            game, score = _after(game, score, step, is_last=step is errand.steps[-1])
            if step.request_id:
                made[key] = step.action
        if game is not stored:
            changes = line_values(game.history, row) | score | {"version": game.version, "joined": game.joined}
            row |= changes
            self._changes[game.id] = changes | {"game_id": game.id}
            self._made |= made
            self._new_requests += [{"game_id": game.id, "id": key[1], "action": action} for key, action in made.items()]
        return game

    def write(self, connection: sa.Connection) -> None:
        if self._changes:
            connection.execute(_UPDATE, list(self._changes.values()))
        if self._new_requests:
            connection.execute(_REMEMBER, self._new_requests)


def _after(game: StoredGame, score: dict[str, Any], step: Step, *, is_last: bool) -> tuple[StoredGame, dict[str, Any]]:
    history = step.after(game.history)
    if game.outcome != "won":
        undos, elapsed_ms = game.undos + (step.kind == "undo"), game.elapsed_ms + step.elapsed_ms
        score = score_values(history, undos, elapsed_ms, may_be_stuck=is_last)
    joined = _joined_after(game, step) if step.kind == "move" else game.joined
    figures = {name: score[name] for name in ("outcome", "undos", "elapsed_ms")}
    return replace(game, version=game.version + 1, history=history, joined=joined, **figures), score


def _joined_after(game: StoredGame, step: Step) -> str:
    """The marks of undone moves go with those moves."""
    cursor = game.history.cursor
    standing = [index for index in game.joined.split() if int(index) < cursor]
    return " ".join([*standing, str(cursor)] if step.joined and cursor else standing)
