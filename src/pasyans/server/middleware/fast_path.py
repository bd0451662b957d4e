"""Calls the routes that carry moves directly: FastAPI's way to a route costs more than the move does."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pasyans.core.errors import PasyansError
from pasyans.server.responses import refused
from pasyans.server.routes import moves, sync

_STEP = re.compile("/api/games/([^/]+)/(moves|undo|redo)")
_STEPS: dict[str, Callable[[Request, str], Awaitable[Response]]] = {
    "moves": moves.move,
    "undo": moves.undo,
    "redo": moves.redo,
}


class FastPath:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] if scope.get("method") == "POST" else ""
        step = None if path == sync.PATH else _STEP.fullmatch(path)
        if not (step or path == sync.PATH):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            response = await (_STEPS[step[2]](request, step[1]) if step else sync.sync(request))
        except PasyansError as error:
            response = await refused(request, error)
        return await response(scope, receive, send)
