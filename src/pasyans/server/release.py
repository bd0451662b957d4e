"""The page's files. They are few and small, so they are read once and served with no thread for each."""

import gzip
import json
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from fastapi import Request, Response

from pasyans import __version__, texts
from pasyans.coach.deals.page import lists_for_page

STATIC = Path(__file__).parents[1] / "page"
WORKER = "service-worker.js"
DOCUMENT = "index.html"

# Not from `mimetypes`: on Windows that reads the registry, where other programs spoil these.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_FIRST_MODULE = "main.js"
_IMPORT = re.compile(r'from "(\.[^"]+)";')
_COMMENT_LINES = re.compile(rb"^ *(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/\r?)$", re.MULTILINE)
_CSS = (
    *("theme", "base", "screen", "table", "seen", "board", "victory", "ending", "chooser", "dialogs", "sheets"),
    *("guide", "guide-pictures", "statistics", "advice", "review", "deals", "account"),
)
_STYLE_SHEETS = (*(f"css/{name}" for name in _CSS), "art/deck", "css/forced-colours")
_SERVER_TEXTS = ("cli.", "help.", "hint.")


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.content, compresslevel=6, mtime=0)

    @cached_property
    def _tag(self) -> str:
        return f'W/"{sha256(self.content).hexdigest()[:16]}"'

    def response(self, request: Request, status: int = 200) -> Response:
        headers = {"ETag": self._tag, "Vary": "Accept-Encoding"}
        if status == 200 and request.headers.get("if-none-match") == self._tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", "") and self.media_type != _TYPES[".png"]:
            return Response(self._compressed, status, headers | {"Content-Encoding": "gzip"}, self.media_type)
        return Response(self.content, status, headers, self.media_type)


class Release:
    """The files name each other in a folder called by their hash, so a browser keeps them and never mixes releases."""

    def __init__(self, *, hosted: bool) -> None:
        sources = _sources(hosted=hosted)
        digest = sha256(__version__.encode() + b"".join(content for _, content in sorted(sources.items())))
        self.folder = f"/static/{digest.hexdigest()[:12]}/"
        self.files = {
            name: File(content.replace(b"/static/", self.folder.encode()), _TYPES[posixpath.splitext(name)[1]])
            for name, content in sources.items()
        }


def _sources(*, hosted: bool) -> dict[str, bytes]:
    found = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(STATIC).as_posix(): _read(path) for path in found}
    # One request in place of many, each of which would hold up the first paint.
    sheets = {f"{name}.css": files.pop(f"{name}.css") for name in _STYLE_SHEETS}
    files["page.css"] = b"\n".join(sheets.values())
    for language in texts.LANGUAGES:
        shown = {key: entry for key, entry in texts.catalogue(language).items() if not key.startswith(_SERVER_TEXTS)}
        files[f"texts/{language}.json"] = json.dumps(shown, ensure_ascii=False, separators=(",", ":")).encode()
    files["deals/lists.json"] = lists_for_page()
    # It names the modules at once, or the browser would find them one round trip for each level of imports.
    links = "\n".join(f'<link rel="modulepreload" href="/static/{name}">' for name in _modules_for_the_table(files))
    document = files[DOCUMENT].replace(b"<!-- preloads -->", links.encode())
    files[DOCUMENT] = document.replace(b"<body>", b"<body data-hosted>") if hosted else document
    needed = (name for name in files if name != WORKER and not name.endswith(".png"))
    files["offline.json"] = json.dumps(sorted(needed)).encode()
    # The single sheets keep their released addresses, though the page needs none of them offline.
    return files | sheets


def _read(path: Path) -> bytes:
    """Without the comments that have lines to themselves, which weigh a lot. Other lines keep their numbers."""
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


def _modules_for_the_table(files: dict[str, bytes]) -> list[str]:
    """All that the first one imports, at any depth. Those behind an `import()` wait until the table is up."""
    modules = [_FIRST_MODULE]
    for module in modules:
        for name in _IMPORT.findall(files[module].decode()):
            if (imported := posixpath.normpath(f"{module}/../{name}")) not in modules:
                modules.append(imported)
    return modules
