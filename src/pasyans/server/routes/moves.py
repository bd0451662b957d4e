"""The public routes for a move, an undo and a redo. `FastPath` calls them, so they take no dependencies."""

from fastapi import APIRouter, Request, Response

from pasyans.formats.api_games import Step
from pasyans.server.auth import player_games, sender_of
from pasyans.server.bodies import MoveBody, StepBody
from pasyans.server.responses import REFUSALS, GameReply, game_response
from pasyans.server.thread_pool import commit
from pasyans.store.batch import NoPlayerError
from pasyans.store.writes import MakeStep

router = APIRouter(prefix="/api/games/{game_id}", responses=REFUSALS)


@router.post("/moves", response_model=GameReply)
async def move(request: Request, game_id: str, body: MoveBody) -> Response:
    return await _make_step(request, game_id, Step("move", **vars(body)))


@router.post("/undo", response_model=GameReply)
async def undo(request: Request, game_id: str, body: StepBody) -> Response:
    return await _make_step(request, game_id, Step("undo", **vars(body)))


@router.post("/redo", response_model=GameReply)
async def redo(request: Request, game_id: str, body: StepBody) -> Response:
    return await _make_step(request, game_id, Step("redo", **vars(body)))


async def _make_step(request: Request, game_id: str, step: Step) -> Response:
    try:
        return game_response(await commit(request, MakeStep(sender_of(request), game_id, step)))
    except NoPlayerError:
        await player_games(request)  # A stranger's first POST makes a player, even if it is refused.
        raise
