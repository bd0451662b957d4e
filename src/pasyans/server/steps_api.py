"""Moves, undos and redos: the public routes for one, and our own page's for a backlog.

These are the busy routes, so they take only the request: each FastAPI dependency costs more than a move's rules do.
"""

from fastapi import APIRouter, Request, Response

from pasyans.rules.errors import PasyansError
from pasyans.server.bodies import BacklogBody, MoveBody, StepBody, documented, parse, read_content
from pasyans.server.player import device_of, own_games
from pasyans.server.replies import REFUSALS, GameReply, game_response
from pasyans.store.steps import Errand, Step

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/games/{game_id}/moves", response_model=GameReply, openapi_extra=documented(MoveBody))
async def move(request: Request, game_id: str) -> Response:
    return await _take(request, game_id, [Step("move", **vars(parse(MoveBody, await read_content(request))))])


@router.post("/page/games/{game_id}/steps", include_in_schema=False)
async def backlog(request: Request, game_id: str) -> Response:
    body = parse(BacklogBody, await read_content(request))
    return await _take(request, game_id, [step.at(version) for version, step in enumerate(body.steps, body.version)])


@router.post("/games/{game_id}/undo", response_model=GameReply, openapi_extra=documented(StepBody))
async def undo(request: Request, game_id: str) -> Response:
    return await _take(request, game_id, [Step("undo", **vars(parse(StepBody, await read_content(request))))])


@router.post("/games/{game_id}/redo", response_model=GameReply, openapi_extra=documented(StepBody))
async def redo(request: Request, game_id: str) -> Response:
    return await _take(request, game_id, [Step("redo", **vars(parse(StepBody, await read_content(request))))])


async def _take(request: Request, game_id: str, steps: list[Step]) -> Response:
    state = request.app.state
    # The cookie is looked up in the step's own transaction, which saves a trip to the database.
    errand = Errand(game_id, steps, state.games and state.games.player_id, device_of(request))
    try:
        return game_response(await state.scribe.take(errand))
    except PasyansError as error:
        if error.reason == "not_found":
            await own_games(request)  # This may be a stranger's first POST.
        raise
