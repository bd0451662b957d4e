"""The public routes for a move, an undo and a redo. They take only the request, as `FastPath` calls them."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from pasyans.formats.api_games import Step
from pasyans.server.auth import player_games, sender_of
from pasyans.server.bodies import MoveBody, StepBody, documented, read_body
from pasyans.server.responses import REFUSALS, GameReply, game_response
from pasyans.server.thread_pool import store
from pasyans.store.batch import NoPlayerError
from pasyans.store.writes import MakeStep

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/games/{game_id}/moves", response_model=GameReply, openapi_extra=documented(MoveBody))
async def move(request: Request, game_id: str) -> Response:
    return await _step(request, game_id, "move", MoveBody)


@router.post("/games/{game_id}/undo", response_model=GameReply, openapi_extra=documented(StepBody))
async def undo(request: Request, game_id: str) -> Response:
    return await _step(request, game_id, "undo", StepBody)


@router.post("/games/{game_id}/redo", response_model=GameReply, openapi_extra=documented(StepBody))
async def redo(request: Request, game_id: str) -> Response:
    return await _step(request, game_id, "redo", StepBody)


async def _step(
    request: Request, game_id: str, kind: Literal["move", "undo", "redo"], model: type[StepBody]
) -> Response:
    step = Step(kind, **vars(await read_body(request, model)))
    try:
        return game_response(await store(request, MakeStep(sender_of(request), game_id, step)))
    except NoPlayerError:
        await player_games(request)  # This may be a stranger's first POST.
        raise
