"""Reads a request's body. FastAPI's own reader would refuse the forms that files may take, and miss a repeated key."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from itertools import islice
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from pasyans.core.errors import PasyansError
from pasyans.core.limits import too_large
from pasyans.formats.position_cache import Budget
from pasyans.formats.reading import read_json
from pasyans.server.thread_pool import run_on_budget

BYTES_FOR_A_MOVE = 20  # Reading so much of a body costs about as much as replaying a move.
_SECONDS_OF_SILENCE = 30
_MAX_KEYS = 50  # More than any body has. Pydantic would make an error for each of the rest, while others wait.


async def read_content(request: Request, most_bytes: int = 1_000_000) -> bytes:
    """FastAPI's own limit answers in plain text, and waits for ever."""
    content = bytearray()
    has_arrived = "body_has_arrived" in request.scope  # A timer is a tenth of a move's cost.
    declared = "" if has_arrived else request.headers.get("content-length", "")
    size = int(declared) if declared.isdecimal() else 0
    while size <= most_bytes:
        try:
            async with nullcontext() if has_arrived else asyncio.timeout(_SECONDS_OF_SILENCE):
                message = await request.receive()
        except TimeoutError:
            message = {}
        if message.get("type") != "http.request":
            raise PasyansError("bad_record", "not_one_value")
        content += message.get("body", b"")
        if (size := len(content)) <= most_bytes and not message.get("more_body"):
            return bytes(content)
    raise too_large(most_bytes)


class JSONRequest(Request):
    _content: bytes | None = None

    async def body(self) -> bytes:
        if self._content is None:
            self._content = await read_content(self)
        return self._content

    async def json(self) -> object:
        return await run_on_budget(self, partial(parse_json, await self.body()))


def parse_json(content: bytes, budget: Budget) -> object:
    budget.spend(len(content) // BYTES_FOR_A_MOVE)
    data = read_json(content)
    return dict(islice(data.items(), _MAX_KEYS)) if isinstance(data, dict) else data


class JSONRoute(APIRoute):
    """A body is JSON whatever its type is said to be, as with `curl -d`. `Security` refuses other sites' forms."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_as_json(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handle(JSONRequest(request.scope, request.receive))

        return handle_as_json
