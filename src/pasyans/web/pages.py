"""The page's addresses and files. Every address gets the same document, which asks the API for the rest."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from pasyans import texts
from pasyans.rules.games import GAMES

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`: on Windows that reads the registry, where other programs spoil these.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}
_PRELOADS = "<!-- preloads -->"


@dataclass(frozen=True, slots=True)
class _File:
    content: bytes
    media_type: str

    def response(self, request: Request) -> Response:
        headers = {"ETag": f'"{sha256(self.content).hexdigest()[:16]}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(self.content, headers=headers, media_type=self.media_type)


@cache
def _files() -> dict[str, _File]:
    """By address. They are few and small, so they are read once and served with no thread for each."""
    return {
        f"/{prefix}/{path.relative_to(folder).as_posix()}": _File(path.read_bytes(), _TYPES[path.suffix])
        for prefix, folder in (("static", _STATIC), ("texts", texts.FOLDER))
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def _document() -> str:
    """Names every module at once, or the browser would find them one round trip for each level of imports."""
    links = [f'<link rel="modulepreload" href="{address}">' for address in _files() if address.endswith(".js")]
    return (_STATIC / "index.html").read_text(encoding="utf-8").replace(_PRELOADS, "\n".join(links))


def page(status: int = 200) -> Response:
    return Response(_document(), status, media_type="text/html")


def add_pages(app: FastAPI) -> None:
    async def document(_request: Request) -> Response:
        return page()

    async def file(request: Request) -> Response:
        if found := _files().get(request.url.path):
            return found.response(request)
        raise HTTPException(404)

    for path in ("/", "/games/{id}", *(f"/{game}{rest}" for game in GAMES for rest in ("", "/{number}"))):
        app.add_route(path, document, include_in_schema=False)
    for path in ("/static/{name:path}", "/texts/{name}"):
        app.add_route(path, file, include_in_schema=False)
