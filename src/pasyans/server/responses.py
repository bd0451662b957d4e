"""What replies carry: games and errors."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel
from pydantic_core import to_json

from pasyans.core.errors import PasyansError
from pasyans.core.position import Status
from pasyans.formats.api_games import GameState
from pasyans.formats.document import move_count
from pasyans.server.logs import log_refusal
from pasyans.store.writes import StaleVersionError

_STATUS = {"forbidden": 403, "not_found": 404, "stale_version": 409, "too_large": 413, "unavailable": 503, "busy": 503}
_PAST_A_RATE = ("too_many_requests", "too_many_players", "too_many_bytes")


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
    futile: bool  # Moves remain, but the cards that have been seen prove that none can help.
    columns: list[list[str]]
    stock: int
    waste: str | None
    waste_size: int
    foundations: list[str | None]
    home: int
    redeals_left: int
    legal: list[str]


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


def game_reply(game: GameState) -> dict[str, Any]:
    """The keys of `GameReply`."""
    document, line, view = game
    return {
        "id": document["id"],
        "version": game.version,
        "game": document["game"],
        "rules": document["rules"],
        "number": document["number"],
        "move_count": line["cursor"],
        "can_undo": line["cursor"] > 0,
        "can_redo": line["cursor"] < move_count(line),
        "elapsed_ms": game.elapsed_ms,
        **view,
    }


def game_response(game: GameState, status: int = 200) -> Response:
    return Response(to_json(game_reply(game)), status, media_type="application/json")


async def handle_refusal(request: Request, error: PasyansError) -> Response:
    log_refusal(request.scope, error)
    if request.app.state.hosting and error.cause in ("database_damaged", "database_failed"):
        error = PasyansError("unavailable", "database_away")  # Its path and its words are for the host's log.
    return error_response(error)


def error_response(
    error: PasyansError, status: int | None = None, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    body: dict[str, Any] = {"error": error.to_json()}
    if isinstance(error, StaleVersionError):
        body["game"] = game_reply(error.game)
    if error.reason == "busy":
        headers = {"Retry-After": str(error.details.get("seconds", 1))}
    usual = 429 if error.cause in _PAST_A_RATE else _STATUS.get(error.reason, 422)
    return AsciiJSONResponse(body, status or usual, headers)
