"""The routes under /api."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from pasyans import __version__
from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.history import History
from pasyans.rules.notation import parse_move
from pasyans.rules.reading import read_records
from pasyans.rules.record import Record
from pasyans.rules.shuffle import random_number
from pasyans.store.games import Games, Step
from pasyans.web.bodies import GAME_ID, Content, MoveBody, NewGameBody, OffshootBody, StepBody, documented, parse
from pasyans.web.replies import (
    AsciiJSONResponse,
    CurrentReply,
    FileReply,
    GameReply,
    HistoryReply,
    game_reply,
    history_reply,
)

router = APIRouter(prefix="/api")


async def _players_games(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


Mine = Annotated[Games, Depends(_players_games)]


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


@router.get("/current")
def current_games(games: Mine) -> CurrentReply:
    return CurrentReply(games=[game_reply(game) for game in games.current()])


@router.post("/games", status_code=201, openapi_extra=documented(NewGameBody))
def create_game(games: Mine, content: Content) -> GameReply:
    history, request_id = _new_game(content)
    brought_in = history.line.moves or history.line.number is None
    return game_reply(games.create(history, "import" if brought_in else "deal", request_id))


@router.post("/deals", openapi_extra=documented(NewGameBody))
def open_deal(games: Mine, content: Content) -> GameReply:
    history, request_id = _new_game(content)
    if history.line.moves:
        raise PasyansError("bad_record", "bad_value", key="moves", value=quote(history.line.moves))
    return game_reply(games.resume_or_create(history, request_id))


@router.post("/files", status_code=201)
def open_file(games: Mine, content: Content, request_id: str | None = None) -> FileReply:
    records = read_records(content)
    if isinstance(records[0], PasyansError):
        raise records[0]
    game = games.create(History.replay(records[0]), "import", request_id)
    return FileReply(**dict(game_reply(game)), records=len(records))


@router.put("/games/{game_id}", openapi_extra=documented(OffshootBody))
def put_offshoot(games: Mine, game_id: str, content: Content) -> GameReply:
    if not re.fullmatch(GAME_ID, game_id):
        raise PasyansError("bad_record", "bad_value", key="id", value=quote(game_id))
    body = parse(OffshootBody, content)
    history = History.replay(Record.from_json(body.record), body.cursor)
    if body.origin == "fork":
        return game_reply(games.fork(game_id, history, body.parent))
    return game_reply(games.restart(game_id, history))


@router.get("/games/{game_id}")
def get_game(games: Mine, game_id: str) -> GameReply:
    return game_reply(games.get(game_id))


@router.get("/games/{game_id}/history")
def get_history(games: Mine, game_id: str) -> HistoryReply:
    return history_reply(games.get(game_id))


@router.get("/games/{game_id}/record")
def get_record(games: Mine, game_id: str) -> Response:
    return AsciiJSONResponse(games.get(game_id).history.record.to_json())


@router.post("/games/{game_id}/visit")
def visit(games: Mine, game_id: str) -> GameReply:
    return game_reply(games.visit(game_id))


@router.post("/games/{game_id}/moves", openapi_extra=documented(MoveBody))
def move(games: Mine, game_id: str, content: Content) -> GameReply:
    body = parse(MoveBody, content)
    step = Step("move", body.version, str(parse_move(body.move)), body.request_id, body.elapsed_ms)
    return game_reply(games.take(game_id, step))


@router.post("/games/{game_id}/undo", openapi_extra=documented(StepBody))
def undo(games: Mine, game_id: str, content: Content) -> GameReply:
    return game_reply(games.take(game_id, Step("undo", **dict(parse(StepBody, content)))))


@router.post("/games/{game_id}/redo", openapi_extra=documented(StepBody))
def redo(games: Mine, game_id: str, content: Content) -> GameReply:
    return game_reply(games.take(game_id, Step("redo", **dict(parse(StepBody, content)))))


def _new_game(content: bytes) -> tuple[History, str | None]:
    body = parse(NewGameBody, content)
    record = dict(body.model_extra or {})
    if record.get("number") is None and record.get("layout") is None and not record.get("moves"):
        record["number"] = random_number()
    return History.replay(Record.from_json(record)), body.request_id
