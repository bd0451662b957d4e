"""The page's questions. Each reply is a stream of JSON lines, of which the last is an answer or an error."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field, SkipValidation

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.server.advice.lanes import Advisers, Place
from pasyans.server.advice.process import encoded
from pasyans.server.bodies import GAME_ID, Body, Content, parse
from pasyans.server.player import Mine
from pasyans.store.games import Help

_HELP: dict[str, Help] = {"hint": "hint", "verdict": "solver", "last-winnable": "solver", "review": "solver"}
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # Or nginx would hold back a review's progress.

router = APIRouter(prefix="/api/page", include_in_schema=False)


class QuestionBody(Body):
    """A stored game's deal after these moves. They need not be its stored ones, which may lag behind the page."""

    game: Annotated[str, Field(pattern=GAME_ID)]
    moves: SkipValidation[list[Any]]  # The record's parser judges them.


async def _place(request: Request, games: Mine, question: str, _content: Content) -> AsyncIterator[Place]:
    """Taken once the body is in, so that a slow sender holds none, and given up however the request ends."""
    if question not in _HELP:
        raise PasyansError("not_found", "no_such_route", method=request.method, path=quote(request.url.path))
    advisers: Advisers = request.app.state.advisers
    with advisers.admit(games.player_id, question) as place:
        yield place


@router.post("/advice/{question}")
def ask(games: Mine, place: Annotated[Place, Depends(_place)], content: Content) -> StreamingResponse:
    body = parse(QuestionBody, content)
    game = games.get(body.game)
    stored = game.history
    record = Record.from_json(replace(stored.line, meta=None).to_json() | {"moves": body.moves})
    position = stored.position if record.moves == stored.record.moves else History.replay(record).position

    async def lines() -> AsyncIterator[bytes]:
        # A won game may be reviewed before its last move has been stored.
        must_mark = position.status != "won" and _HELP[place.question] not in game.help_used.split()
        try:
            async for line in place.ask(record.to_json()):
                # Just before the player learns anything: a wait that comes to nothing is no help.
                if must_mark and line.keys().isdisjoint(("waiting", "error")):
                    await run_in_threadpool(games.mark_helped, body.game, _HELP[place.question])
                    must_mark = False
                yield encoded(line)
        except PasyansError as error:
            yield encoded({"error": error.to_json()})

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=_UNBUFFERED)
