"""The page's questions. Each reply is a stream of JSON lines, of which the last is an answer or an error."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import Field, SkipValidation

from pasyans.formats.document import deal_keys
from pasyans.formats.positions import Budget, Deal, position_after
from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.record import Record
from pasyans.server.advice.lanes import Advisers, Place
from pasyans.server.advice.process import encoded
from pasyans.server.bodies import Body, Content, parse
from pasyans.server.long_work import work_out
from pasyans.server.player import Known
from pasyans.server.rates import client_of

_QUESTIONS = ("hint", "verdict", "last-winnable", "review")
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # Or nginx would hold back a review's progress.

router = APIRouter(prefix="/api/page", include_in_schema=False)


class QuestionBody(Body):
    """A deal after these moves. The record's parser judges the values."""

    game: SkipValidation[str]
    rules: SkipValidation[dict[str, Any]] = Field(default_factory=dict)
    number: SkipValidation[str | None] = None
    layout: SkipValidation[dict[str, Any] | None] = None
    moves: SkipValidation[list[Any]]


async def _place(request: Request, games: Known, question: str, _content: Content) -> AsyncIterator[Place]:
    """Taken once the body is in, so that a slow sender holds none, and given up however the request ends."""
    if question not in _QUESTIONS:
        raise PasyansError("not_found", "no_such_route", method=request.method, path=quote(request.url.path))
    advisers: Advisers = request.app.state.advisers
    # Those who are not players yet share their address's allowance.
    with advisers.admit(games.player_id if games else client_of(request.scope), question) as place:
        yield place


@router.post("/advice/{question}")
async def ask(request: Request, place: Annotated[Place, Depends(_place)], content: Content) -> StreamingResponse:
    record = await work_out(request, partial(_checked_record, content))

    async def lines() -> AsyncIterator[bytes]:
        try:
            async for line in place.ask(record):
                yield encoded(line)
        except PasyansError as error:
            yield encoded({"error": error.to_json()})

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=_UNBUFFERED)


def _checked_record(content: bytes, budget: Budget) -> dict[str, Any]:
    record = Record.from_json(
        {key: value for key, value in parse(QuestionBody, content, budget) if key != "request_id"}
    )
    keys = deal_keys(record)
    position_after(Deal("", record.rules, keys["number"], keys["layout"]), record.moves, budget)
    return record.to_json()
