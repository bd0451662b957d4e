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
from pasyans.store.players import key_hash
from pasyans.store.rows import StoredGame, game_from, line_values, score_values
from pasyans.store.step_queries import StepQueries, Values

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
        batch = _Batch(database.step_queries, connection, errands)
        for errand in errands:
            try:
                results.append(batch.take(errand))
            except PasyansError as error:
                results.append(error)
        batch.write()
    return results


class _Batch:
    def __init__(self, queries: StepQueries, connection: sa.Connection, errands: Sequence[Errand]) -> None:
        self._queries, self._connection = queries, connection
        self._rows = queries.lock(connection, {errand.game_id for errand in errands})
        devices = {key_hash(errand.device): errand.device for errand in errands if errand.device}
        request_ids = {step.request_id for errand in errands for step in errand.steps if step.request_id}
        players, self._made = queries.look_up(connection, devices, self._rows, request_ids)
        self._players = {devices[hashed]: player_id for hashed, player_id in players.items()}
        self._new_requests: list[Values] = []
        self._changes: dict[str, Values] = {}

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
            self._changes[game.id] = changes
            self._made |= made
            self._new_requests += [{"game_id": game.id, "id": key[1], "action": action} for key, action in made.items()]
        return game

    def write(self) -> None:
        if self._changes:
            self._queries.write(self._connection, self._changes, self._new_requests)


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
