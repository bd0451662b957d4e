"""Routes for our own page alone. They are no promise to other programs, and change with the page."""

import re

from fastapi import APIRouter

from pasyans.rules.errors import PasyansError
from pasyans.rules.history import History
from pasyans.rules.reading import read_first_record, read_json
from pasyans.rules.record import Record
from pasyans.server import deals_api
from pasyans.server.bodies import GAME_ID, Content, OffshootBody, SettingsBody, parse
from pasyans.server.player import Mine
from pasyans.server.replies import FileReply, GameReply, HistoryReply, game_reply, history_reply
from pasyans.store.settings import Settings

router = APIRouter(prefix="/api/page", include_in_schema=False)
router.include_router(deals_api.router)


@router.get("/settings")
def get_settings(games: Mine) -> dict[str, object]:
    return Settings(games.database, games.player_id).chosen()


@router.patch("/settings")
def change_settings(games: Mine, content: Content) -> dict[str, object]:
    settings = Settings(games.database, games.player_id)
    settings.change(parse(SettingsBody, content).model_dump(exclude_none=True, exclude={"request_id"}))
    return settings.chosen()


@router.get("/current")
def current_games(games: Mine) -> list[GameReply]:
    return [game_reply(game) for game in games.current()]


@router.post("/deals")
def resume_or_deal(games: Mine, content: Content) -> GameReply:
    record = Record.from_json(read_json(content))
    return game_reply(games.resume_or_create(History.replay(Record.deal(record.rules, record.number))))


@router.post("/files", status_code=201)
def open_first_record(games: Mine, content: Content) -> FileReply:
    record, count = read_first_record(content)
    game = games.create(History.replay(record), "import")
    return FileReply(**dict(game_reply(game)), records=count)


@router.get("/games/{game_id}")
def get_history(games: Mine, game_id: str) -> HistoryReply:
    return history_reply(games.get(game_id))


@router.put("/games/{game_id}")
def put_offshoot(games: Mine, game_id: str, content: Content) -> GameReply:
    if not re.fullmatch(GAME_ID, game_id):
        raise PasyansError("not_found", "no_such_game")
    body = parse(OffshootBody, content)
    history = History.replay(Record.from_json(body.record), body.cursor)
    return game_reply(games.offshoot(game_id, history, body.origin, body.parent, body.joined))


@router.post("/games/{game_id}/visit")
def visit(games: Mine, game_id: str) -> GameReply:
    return game_reply(games.visit(game_id))
