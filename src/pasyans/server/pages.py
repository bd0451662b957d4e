"""The page's addresses. Its files are few and small, so they are read once and served with no thread for each."""

import gzip
import posixpath
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from hashlib import sha256

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from pasyans.core.registry import GAMES
from pasyans.site.preview import with_preview
from pasyans.site.release import DOCUMENT, TYPES, WORKER, Mode, Release


@dataclass(frozen=True)
class _File:
    content: bytes
    suffix: str
    is_immutable: bool

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.content, compresslevel=6, mtime=0)

    @cached_property
    def _tag(self) -> str:
        return f'W/"{sha256(self.content).hexdigest()[:16]}"'

    def response(self, request: Request, status: int = 200) -> Response:
        headers = {"ETag": self._tag, "Vary": "Accept-Encoding"}
        if self.is_immutable:
            headers["Cache-Control"] = "max-age=31536000, immutable"
        if status == 200 and request.headers.get("if-none-match") == self._tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", "") and self.suffix not in (".png", ".bin"):
            return Response(self._compressed, status, headers | {"Content-Encoding": "gzip"}, TYPES[self.suffix])
        return Response(self.content, status, headers, TYPES[self.suffix])


@cache
def _files(mode: Mode) -> dict[str, _File]:
    release = Release(mode)
    hashed = (release.folder, *release.engine)
    return {
        f"/{address}": _File(content, posixpath.splitext(address)[1], address.startswith(hashed))
        for address, content in release.site().items()
    }


def _files_for(request: Request) -> dict[str, _File]:
    return _files("serve" if request.app.state.hosting else "play")


@lru_cache(maxsize=8)
def _document_at(document: _File, url: str) -> _File:
    return replace(document, content=with_preview(document.content, url))


async def page(request: Request, status: int = 200) -> Response:
    return _document_at(_files_for(request)[f"/{DOCUMENT}"], str(request.base_url)).response(request, status)


async def _file(request: Request) -> Response:
    if not (found := _files_for(request).get(request.url.path)):
        raise HTTPException(404)
    return found.response(request)


def add_pages(app: FastAPI) -> None:
    deals = (f"/{game}{rest}" for game in GAMES for rest in ("", "/{number}"))
    for path in ("/", "/games/{id}", "/join", "/recover", *deals):
        app.add_route(path, page, include_in_schema=False)
    for path in ("/static/{name:path}", f"/{WORKER}", "/manifests/{name}"):
        app.add_route(path, _file, include_in_schema=False)
