"""Puts the application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from pasyans import __version__
from pasyans.core.errors import PasyansError, quote
from pasyans.formats.validation import validation_error
from pasyans.server.hosting import Hosting
from pasyans.server.logs import log
from pasyans.server.middleware.fast_path import FastPath
from pasyans.server.middleware.request_log import RequestLog
from pasyans.server.middleware.security import Security
from pasyans.server.pages import add_pages, page
from pasyans.server.rate_limits import RateLimit
from pasyans.server.responses import error_response, handle_refusal
from pasyans.server.routes import account, files, games, moves
from pasyans.server.thread_pool import FairThreadPool
from pasyans.server.write_batcher import WriteBatcher
from pasyans.store.database import Database


def create_app(database: Database, hosting: Hosting | None = None) -> FastAPI:
    """For all who come to a `hosting`, or with none for the one player of `play`."""
    app = FastAPI(
        title="Pasyans",
        version=__version__,
        openapi_url="/api/openapi.json",
        # FastAPI's own documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={
            PasyansError: handle_refusal,
            RequestValidationError: _handle_invalid_body,
            HTTPException: _handle_http_error,
        },
        lifespan=_lifespan,
    )
    state = app.state
    state.database, state.hosting = database, hosting
    state.batcher, state.thread_pool = WriteBatcher(database), FairThreadPool()
    state.new_players = RateLimit(hosting.players_per_hour if hosting else 0, 60 * 60, "too_many_players")
    # Or one client would get a quota for each player that it makes.
    quota = hosting.quota if hosting and hosting.players_per_hour else None
    state.bytes_stored = RateLimit(2 * (quota or 0), 60 * 60, "too_many_bytes")
    for routes in (moves, games, files, account):
        app.include_router(routes.router)
    add_pages(app)
    # Around FastAPI's own middleware, of which a move needs none.
    app.middleware_stack = Security(FastPath(app.build_middleware_stack()), hosting)
    if hosting and hosting.log_requests:
        app.middleware_stack = RequestLog(app.middleware_stack)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    log("ready")
    yield
    app.state.database.close()


async def _handle_invalid_body(request: Request, error: RequestValidationError) -> Response:
    problems = (problem | {"loc": problem["loc"][1:]} for problem in error.errors())  # Each begins with "body".
    model = request.scope["route"].body_field.field_info.annotation
    return error_response(validation_error(problems, model.model_fields))


async def _handle_http_error(request: Request, error: HTTPException) -> Response:
    if isinstance(error.__cause__, PasyansError):  # FastAPI wraps whatever is raised while it reads a body.
        return await handle_refusal(request, error.__cause__)
    path = request.url.path
    if error.status_code == 404 and not path.startswith("/api/") and "text/html" in request.headers.get("accept", ""):
        return await page(request, 404)
    refusal = PasyansError("not_found", "no_such_route", method=request.method, path=quote(path))
    return error_response(refusal, error.status_code, error.headers)
