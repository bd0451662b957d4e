"""The page's addresses. All get the same document, which reads its address and asks the API for the rest."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from pasyans import texts
from pasyans.rules.games import GAMES

_STATIC = Path(__file__).with_name("static")


def page(status: int = 200) -> FileResponse:
    return FileResponse(_STATIC / "index.html", status)


def add_pages(app: FastAPI) -> None:
    # Windows takes these from its registry, where other programs spoil them, and a browser then refuses the files.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)

    async def document(_request: Request) -> FileResponse:
        return page()

    async def catalogue(request: Request) -> FileResponse:
        return FileResponse(texts.FOLDER / request.url.path.removeprefix("/texts/"))

    for path in ("/", "/games/{id}", *(f"/{game}{rest}" for game in GAMES for rest in ("", "/{number}"))):
        app.add_route(path, document, include_in_schema=False)
    for language in texts.LANGUAGES:
        app.add_route(f"/texts/{language}.json", catalogue, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
