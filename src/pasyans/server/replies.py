"""What replies carry: games and errors."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel

from pasyans.coach.futile import is_futile
from pasyans.rules.errors import PasyansError
from pasyans.rules.position import Status
from pasyans.store.rows import StoredGame
from pasyans.store.steps import StaleVersionError

_STATUS = {"forbidden": 403, "not_found": 404, "stale_version": 409, "too_large": 413, "unavailable": 503, "busy": 503}
_PAST_A_RATE = ("too_many_requests", "too_many_players")


class GameReply(BaseModel):
    """A stored game as the player may see it: no hidden card is named."""

    id: str
    version: int
    game: str
    rules: dict[str, Any]
    number: str | None
    move_count: int
    can_undo: bool
    can_redo: bool
    elapsed_ms: int
    status: Status
    stuck: bool
    futile: bool  # The stock has all been seen, and no further pass through it can help.
    columns: list[list[str]]
    stock: int
    waste: str | None
    waste_size: int
    foundations: list[str | None]
    home: int
    redeals_left: int
    legal: list[str]


class HistoryReply(GameReply):
    """With all that it takes to play on without the server. The moves past `move_count` were undone."""

    layout: dict[str, Any]
    moves: list[str]
    joined: list[int]


class FileReply(GameReply):
    records: int  # How many the file holds.


class Refusal(BaseModel):
    reason: str
    message: str
    rule: str | None = None
    move: int | None = None


class ErrorReply(BaseModel):
    error: Refusal
    game: GameReply | None = None  # With `stale_version`.


REFUSALS: dict[int | str, dict[str, Any]] = {"default": {"model": ErrorReply, "description": "A refusal"}}


class AsciiJSONResponse(JSONResponse):
    """For replies that echo input, which may hold half a surrogate pair: that has no UTF-8 form."""

    def render(self, content: object) -> bytes:
        return json.dumps(content).encode()


def game_reply(game: StoredGame) -> GameReply:
    history, line = game.history, game.history.line
    return GameReply(
        id=game.id,
        version=game.version,
        game=line.rules.game,
        rules=line.rules.options,
        number=None if line.number is None else str(line.number),
        move_count=history.cursor,
        can_undo=history.can_undo,
        can_redo=history.can_redo,
        elapsed_ms=game.elapsed_ms,
        futile=is_futile(history.position),
        **history.position.view(),
    )


def game_response(game: StoredGame) -> Response:
    return Response(game_reply(game).model_dump_json(), media_type="application/json")


def history_reply(game: StoredGame) -> HistoryReply:
    line = game.history.line.to_json()
    joined = [int(index) for index in game.joined.split()]
    return HistoryReply(**dict(game_reply(game)), layout=line["layout"], moves=line["moves"], joined=joined)


def error_response(
    error: PasyansError, status: int | None = None, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    body: dict[str, Any] = {"error": error.to_json()}
    if isinstance(error, StaleVersionError):
        body["game"] = game_reply(error.game).model_dump()
    if error.reason == "busy":
        headers = {"Retry-After": str(error.details.get("seconds", 1))}
    usual = 429 if error.cause in _PAST_A_RATE else _STATUS.get(error.reason, 422)
    return AsciiJSONResponse(body, status or usual, headers)
