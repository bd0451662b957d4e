"""Calls the routes that carry moves directly, since FastAPI's way to a route would add up to 40% to a move's cost."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from time import monotonic
from typing import Any

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pasyans.core.errors import PasyansError
from pasyans.server.auth import sender_of
from pasyans.server.bodies import MoveBody, StepBody
from pasyans.server.request_reading import JSONRequest
from pasyans.server.responses import handle_refusal
from pasyans.server.routes import moves, sync

BURST_SECONDS = 0.05
_EAGER_SECONDS = 0.2
_SHORT_BODY = 300

_PATHS = re.compile(f"{sync.PATH}|/api/games/([^/]+)/(moves|undo|redo)")
_STEPS: dict[str, tuple[Callable[[Request, str, Any], Awaitable[Response]], type[StepBody]]] = {
    "moves": (moves.move, MoveBody),
    "undo": (moves.undo, StepBody),
    "redo": (moves.redo, StepBody),
}


class FastPath:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._bursts = app, Bursts()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (path := scope.get("method") == "POST" and _PATHS.fullmatch(scope["path"])):
            return await self._app(scope, receive, send)
        request = JSONRequest(scope, receive)
        await self._bursts.wait(sender_of(request))
        try:
            if path[1]:
                route, model = _STEPS[path[2]]
                response = await route(request, path[1], await _read_step(request, model))
            else:
                response = await sync.sync(request)
        except PasyansError as error:
            response = await handle_refusal(request, error)
        return await response(scope, receive, send)


async def _read_step(request: JSONRequest, model: type[StepBody]) -> StepBody:
    """Pydantic alone reads a plainly written body much more quickly."""
    if len(content := await request.body()) < _SHORT_BODY:
        with suppress(ValueError):
            body = model.model_validate_json(content)
            if content.count(b":") == len(body.model_fields_set):  # Or a key may be repeated.
                return body
    return model.parse(await request.json())


class Bursts:
    """Lets a crowd's requests through together, so that they share a transaction and the processor's warm caches."""

    def __init__(self) -> None:
        self._next: asyncio.Event | None = None
        self._last_burst = 0.0
        self._last_seen: dict[Hashable, float] = {}

    async def wait(self, sender: Hashable) -> None:
        """A sender who is back at once is waiting for nothing but us, and is never held."""
        now = monotonic()
        is_eager, self._last_seen[sender] = now - self._last_seen.get(sender, 0) < _EAGER_SECONDS, now
        if not self._next and now >= self._last_burst + BURST_SECONDS:
            self._release()
        elif not is_eager:
            if not self._next:
                self._next = asyncio.Event()
                asyncio.get_running_loop().call_later(self._last_burst + BURST_SECONDS - now, self._release)
            await self._next.wait()

    def _release(self) -> None:
        if self._next:
            self._next.set()
        self._next, self._last_burst = None, monotonic()
        since = self._last_burst - _EAGER_SECONDS
        self._last_seen = {sender: seen for sender, seen in self._last_seen.items() if seen > since}
