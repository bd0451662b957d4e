"""The page's questions. Each reply is a stream of JSON lines, of which the last is an answer or an error."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import Field, SkipValidation

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.store.games import Help
from pasyans.web.advice.lanes import Advisers
from pasyans.web.bodies import GAME_ID, Body, Content, parse
from pasyans.web.player import Mine

_HELP: dict[str, Help] = {"hint": "hint", "verdict": "solver", "last-winnable": "solver", "review": "solver"}

router = APIRouter(prefix="/api/page", include_in_schema=False)


class QuestionBody(Body):
    """A stored game's deal after these moves. They need not be its stored ones, which may lag behind the page."""

    game: Annotated[str, Field(pattern=GAME_ID)]
    moves: SkipValidation[list[Any]]  # The record's parser judges them.


@router.post("/advice/{question}")
def ask(request: Request, games: Mine, question: str, content: Content) -> StreamingResponse:
    if question not in _HELP:
        raise PasyansError("not_found", "no_such_route", method=request.method, path=quote(request.url.path))
    body = parse(QuestionBody, content)
    record = replace(games.get(body.game).history.line, meta=None).to_json() | {"moves": body.moves}
    # A won game may be reviewed before its last move has been stored.
    if History.replay(Record.from_json(record)).position.status != "won":
        games.mark_helped(body.game, _HELP[question])
    advisers: Advisers = request.app.state.advisers
    return StreamingResponse(advisers.ask(question, record), media_type="application/x-ndjson")
