"""The page's addresses and files. Every address gets the same document, which asks the API for the rest."""

import gzip
import json
import posixpath
import re
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from pasyans import texts
from pasyans.rules.games import GAMES

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`: on Windows that reads the registry, where other programs spoil these.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PRELOADS = "<!-- preloads -->"
_FIRST_MODULE = "/static/js/main.js"
_IMPORT = re.compile(r'from "(\.[^"]+)";')
_STYLE_SHEETS = (
    *(f"css/{name}" for name in ("theme", "base", "screen", "table", "board", "victory", "chooser")),
    *(f"css/{name}" for name in ("dialogs", "sheets", "guide", "statistics", "advice", "review", "deals", "account")),
    "art/deck",
)
_SERVER_TEXTS = ("cli.", "help.", "hint.")


@dataclass(frozen=True)
class _File:
    content: bytes
    media_type: str

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.content, compresslevel=6, mtime=0)

    def response(self, request: Request, status: int = 200) -> Response:
        headers = {"ETag": f'W/"{sha256(self.content).hexdigest()[:16]}"', "Vary": "Accept-Encoding"}
        if status == 200 and request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._compressed, status, headers | {"Content-Encoding": "gzip"}, self.media_type)
        return Response(self.content, status, headers, self.media_type)


@cache
def _files() -> dict[str, _File]:
    """By address. They are few and small, so they are read once and served with no thread for each."""
    files = {
        f"/static/{path.relative_to(_STATIC).as_posix()}": _File(path.read_bytes(), _TYPES[path.suffix])
        for path in _STATIC.rglob("*")
        if path.suffix in _TYPES
    }
    # One request in place of many, each of which would hold up the first paint.
    sheets = [files[f"/static/{name}.css"].content for name in _STYLE_SHEETS]
    files["/static/page.css"] = _File(b"\n".join(sheets), _TYPES[".css"])
    for language in texts.LANGUAGES:
        shown = {key: entry for key, entry in texts.catalogue(language).items() if not key.startswith(_SERVER_TEXTS)}
        files[f"/texts/{language}.json"] = _File(json.dumps(shown, ensure_ascii=False).encode(), "application/json")
    return files


def _modules_for_the_table() -> list[str]:
    """All that the first one imports, at any depth. Those behind an `import()` wait until the table is up."""
    modules = [_FIRST_MODULE]
    for module in modules:
        for name in _IMPORT.findall(_files()[module].content.decode()):
            if (address := posixpath.normpath(f"{module}/../{name}")) not in modules:
                modules.append(address)
    return modules


@cache
def _release() -> str:
    """A folder named after all the files, so that a browser can keep its modules and never mixes two releases."""
    return f"/static/{sha256(b''.join(file.content for _, file in sorted(_files().items()))).hexdigest()[:12]}/"


@cache
def _document() -> _File:
    """Names the modules at once, or the browser would find them one round trip for each level of imports."""
    links = "\n".join(f'<link rel="modulepreload" href="{address}">' for address in _modules_for_the_table())
    document = (_STATIC / "index.html").read_text(encoding="utf-8").replace(_PRELOADS, links)
    return _File(re.sub(r'/static/(?=[^"]+\.(js|css)")', _release(), document).encode(), "text/html")


def page(request: Request, status: int = 200) -> Response:
    return _document().response(request, status)


def add_pages(app: FastAPI) -> None:
    async def document(request: Request) -> Response:
        return page(request)

    async def file(request: Request) -> Response:
        path = request.url.path
        if not (found := _files().get(path.replace(_release(), "/static/"))):
            raise HTTPException(404)
        response = found.response(request)
        if path.startswith(_release()):
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response

    deals = (f"/{game}{rest}" for game in GAMES for rest in ("", "/{number}"))
    for path in ("/", "/games/{id}", "/join", "/recover", *deals):
        app.add_route(path, document, include_in_schema=False)
    for path in ("/static/{name:path}", "/texts/{name}"):
        app.add_route(path, file, include_in_schema=False)
