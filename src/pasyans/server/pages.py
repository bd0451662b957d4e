"""The page's addresses. Every one gets the same document, which asks the API for the rest."""

from functools import cache

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from pasyans.rules.games import GAMES
from pasyans.server.manifest import manifest
from pasyans.server.release import DOCUMENT, WORKER, Release
from pasyans.texts import LANGUAGES

_release = cache(Release)


def _release_for(request: Request) -> Release:
    return _release(hosted=request.app.state.hosting is not None)


def page(request: Request, status: int = 200) -> Response:
    return _release_for(request).files[DOCUMENT].response(request, status)


async def _document(request: Request) -> Response:
    return page(request)


async def _file(request: Request) -> Response:
    release, path = _release_for(request), request.url.path
    name = path.removeprefix(release.folder).removeprefix("/static").removeprefix("/")
    if not (found := release.files.get(name)):
        raise HTTPException(404)
    response = found.response(request)
    if path.startswith(release.folder):
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


async def _manifest(request: Request) -> Response:
    if (language := request.path_params["language"]) not in LANGUAGES:
        raise HTTPException(404)
    return manifest(language).response(request)


def add_pages(app: FastAPI) -> None:
    deals = (f"/{game}{rest}" for game in GAMES for rest in ("", "/{number}"))
    for path in ("/", "/games/{id}", "/join", "/recover", *deals):
        app.add_route(path, _document, include_in_schema=False)
    # A worker serves only the addresses beneath its own. A page of release 0.1 asks for its texts at the root.
    for path in ("/static/{name:path}", f"/{WORKER}", "/texts/{name}"):
        app.add_route(path, _file, include_in_schema=False)
    app.add_route("/manifests/{language}.webmanifest", _manifest, include_in_schema=False)
