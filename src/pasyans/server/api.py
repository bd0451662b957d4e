"""The public routes, but for steps. Programs rely on them; docs/interface.md describes them."""

from fastapi import APIRouter, Request, Response

from pasyans import __version__
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.rules.shuffle import random_number
from pasyans.server.bodies import Content, NewGameBody, documented, parse
from pasyans.server.player import Mine
from pasyans.server.replies import REFUSALS, AsciiJSONResponse, GameReply, game_reply
from pasyans.store.players import site_id

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.get("/health")
@router.head("/health", include_in_schema=False)
def health(request: Request) -> dict[str, str]:
    site_id(request.app.state.database)  # A server without its database is not ready.
    return {"status": "ok", "version": __version__}


@router.post("/games", status_code=201, openapi_extra=documented(NewGameBody))
def create_game(games: Mine, content: Content) -> GameReply:
    body = parse(NewGameBody, content)
    record = body.record()
    is_random = record.get("number") is None and record.get("layout") is None and not record.get("moves")
    history = History.replay(Record.from_json(record | {"number": random_number()} if is_random else record))
    brought_in = history.line.moves or history.line.number is None
    return game_reply(games.create(history, "import" if brought_in else "deal", body.request_id, any_deal=is_random))


@router.get("/games/{game_id}")
def get_game(games: Mine, game_id: str) -> GameReply:
    return game_reply(games.get(game_id))


@router.get("/games/{game_id}/record")
def get_record(games: Mine, game_id: str) -> Response:
    return AsciiJSONResponse(games.get(game_id).history.record.to_json())
