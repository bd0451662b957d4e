"""Puts the application together, and runs it."""

import socket

import uvicorn
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from pasyans import __version__
from pasyans.rules.errors import PasyansError, quote
from pasyans.store.games import Games
from pasyans.web import api, page_api, statistics_api
from pasyans.web.advice import routes as advice_routes
from pasyans.web.advice.lanes import Advisers
from pasyans.web.guard import LoopbackGuard
from pasyans.web.pages import add_pages, page
from pasyans.web.replies import error_response


def create_app(games: Games, advisers: Advisers) -> FastAPI:
    app = FastAPI(
        title="Pasyans",
        version=__version__,
        openapi_url="/api/openapi.json",
        # FastAPI's own documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={PasyansError: _refused, HTTPException: _unrouted},
    )
    app.state.games, app.state.advisers = games, advisers
    app.include_router(api.router)
    app.include_router(page_api.router)
    app.include_router(statistics_api.router)
    app.include_router(advice_routes.router)
    add_pages(app)
    app.add_middleware(LoopbackGuard)
    return app


def serve(games: Games, listener: socket.socket) -> None:
    """Answers until a signal stops it."""
    advisers = Advisers()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await advisers.close()  # First, or it would wait for their replies to end.
            await super().shutdown(sockets)

    config = uvicorn.Config(
        create_app(games, advisers),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    Server(config).run([listener])


async def _refused(_request: Request, error: PasyansError) -> Response:
    return error_response(error)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    path = request.url.path
    if error.status_code == 404 and not path.startswith("/api/") and "text/html" in request.headers.get("accept", ""):
        return page(request, 404)
    refusal = PasyansError("not_found", "no_such_route", method=request.method, path=quote(path))
    return error_response(refusal, error.status_code, error.headers)
