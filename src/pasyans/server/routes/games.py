"""The public routes, but for those in moves.py. Programs rely on them; docs/interface.md describes them."""

import secrets
from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from pasyans import __version__
from pasyans.core.errors import PasyansError
from pasyans.core.record import Record
from pasyans.core.shuffle import random_number
from pasyans.formats.api_games import GameState, new_game, state_of
from pasyans.formats.document import deal_of, is_same_deal, meta_text
from pasyans.formats.merge import current_line
from pasyans.formats.position_cache import Budget
from pasyans.server.auth import PlayerGames
from pasyans.server.bodies import NewGameBody
from pasyans.server.request_reading import BYTES_FOR_A_MOVE, JSONRoute
from pasyans.server.responses import REFUSALS, AsciiJSONResponse, GameReply, game_response
from pasyans.server.thread_pool import commit, run_in_thread, run_on_budget
from pasyans.store.batch_queries import LONGEST_READ
from pasyans.store.games import Games
from pasyans.store.players import site_id
from pasyans.store.rows import game_of_row
from pasyans.store.writes import CreateGame, stamp_after

router = APIRouter(prefix="/api", responses=REFUSALS, route_class=JSONRoute)


@router.get("/health")
@router.head("/health", include_in_schema=False)
def health(request: Request) -> dict[str, str]:
    site_id(request.app.state.database)  # A server without its database is not ready.
    return {"status": "ok", "version": __version__}


@router.post("/games", status_code=201, response_model=GameReply)
async def create_game(request: Request, games: PlayerGames, body: NewGameBody) -> Response:
    game, write, is_random = await run_on_budget(request, partial(_new_game, games, body, len(await request.body())))
    if (game_id := await commit(request, write)) != game.document["id"]:
        asked, game = game.document, await _state(request, games, game_id)
        # A random deal is another each time that it is asked for.
        if not is_same_deal(game.document, {**asked, "number": game.document["number"]} if is_random else asked):
            raise PasyansError("bad_record", "request_id_reused")
    return game_response(game, 201)


def _new_game(games: Games, body: NewGameBody, size: int, budget: Budget) -> tuple[GameState, CreateGame, bool]:
    budget.spend(size // BYTES_FOR_A_MOVE)
    data = {key: value for key, value in body if key not in ("request_id", "meta")}
    is_random = body.number is None and body.layout is None and not body.moves
    record = Record.from_json(data | ({"number": random_number()} if is_random else {}))
    meta = meta_text(body.meta)
    game = new_game(secrets.token_hex(10), record, stamp_after(0), budget)
    return game, CreateGame(games.sender, game.document, meta, body.request_id), is_random


@router.get("/games/{game_id}", response_model=GameReply)
async def get_game(request: Request, games: PlayerGames, game_id: str) -> Response:
    return game_response(await _state(request, games, game_id))


async def _state(request: Request, games: Games, game_id: str) -> GameState:
    row = await run_in_threadpool(games.row, game_id)
    return await run_on_budget(request, lambda budget: state_of(game_of_row(row, budget), budget))


@router.get("/games/{game_id}/record")
async def get_record(request: Request, games: PlayerGames, game_id: str) -> Response:
    row, work = await run_in_threadpool(games.row, game_id), partial(_record, games, game_id)
    is_long = row and row.bytes_used > LONGEST_READ
    return await (run_in_thread(request, work) if is_long else run_in_threadpool(work))


def _record(games: Games, game_id: str) -> Response:
    game, meta = games.get(game_id), games.meta(game_id)
    line = current_line(game)
    record = replace(deal_of(game).record(), moves=tuple(line["moves"].split()[: line["cursor"]]))
    return AsciiJSONResponse(record.to_json() | ({} if meta is None else {"meta": meta}))
