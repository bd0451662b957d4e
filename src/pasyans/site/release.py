"""The page's files, as a browser gets them. A site and a server differ in the document, the worker and some texts."""

import json
import posixpath
import re
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Literal

from pasyans import __version__
from pasyans.core.registry import GAMES, folder_of, has_engine
from pasyans.deal_lists import lists_for_page
from pasyans.site.manifest import manifest
from pasyans.site.page_texts import hint_texts, page_texts
from pasyans.site.preview import description
from pasyans.texts import LANGUAGES

Mode = Literal["play", "serve", "site"]

PAGE_FOLDER = Path(__file__).parents[1] / "page"
WORKER = "service-worker.js"
DOCUMENT = "index.html"

# Not from `mimetypes`: on Windows that reads the registry, where other programs spoil these.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".bin": "application/octet-stream",
    ".webmanifest": "application/manifest+json",
}
_ENGINE_FILES = ("simd.wasm", "plain.wasm", "coach.bin", "solver.bin")
_FIRST_MODULE = "page/main.js"
# No browser preloads a module's imports for it, and finding them takes a round trip for each level.
_IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)";')
# Comments are a quarter of the table's download. The minifier for Python, rjsmin, damages nested template strings.
_COMMENT_OR_INDENT = re.compile(rb"^ *(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/\r?)$|^ +", re.MULTILINE)
# In the order of the cascade: a sheet may override those before it.
_CSS = (
    *("theme", "base", "game-screen", "table", "messages", "coach", "victory", "ending", "start-screen"),
    *("dialogs", "menu", "settings", "new-deal", "daily", "statistics", "past-games", "account"),
    *("guide", "guide-pictures"),
)
_STYLE_SHEETS = (*(f"css/{name}" for name in _CSS), "art/deck", "css/forced-colours")


class Release:
    """Its files lie in a folder named by their hash, so a browser keeps them and never mixes two releases."""

    def __init__(self, mode: Mode) -> None:
        self.engine, engine_addresses = _engine_files()
        self.files = _page_files(mode, engine_addresses)
        digest = _hash(__version__.encode() + b"".join(content for _, content in sorted(self.files.items())))
        self.folder = f"static/{digest}/"
        for name in (DOCUMENT, WORKER):
            self.files[name] = self.files[name].replace(b"./static/", f"./{self.folder}".encode())
        if mode != "site":  # A server sends the document at deeper addresses too.
            self.files[DOCUMENT] = self.files[DOCUMENT].replace(b'="./', b'="/')

    def site(self) -> dict[str, bytes]:
        """Every file by its address from the page's own. A file comes after all those that it names."""
        pictures = (name for name in self.files if name.startswith("page/") and name.endswith(".png"))
        return (
            self.engine
            | {self.folder + name: content for name, content in self.files.items() if name != WORKER}
            # With no hash too, as an installed app and a messenger remember where these were.
            | {name.replace("page/", "static/"): self.files[name] for name in pictures}
            | {f"manifests/{language}.webmanifest": manifest(language) for language in LANGUAGES}
            | {name: self.files[name] for name in (WORKER, DOCUMENT)}
        )


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _engine_files() -> tuple[dict[str, bytes], dict[str, str]]:
    """They are large and change seldom, so each has a hash of its own. Also returns their addresses, by "GAME/NAME"."""
    files, addresses = {}, {}
    for name, game in product(_ENGINE_FILES, filter(has_engine, GAMES)):
        content = (folder_of(game) / "engine" / name).read_bytes()
        address = f"engine/{game}-{_hash(content)}-{name}"
        files[f"static/{address}"], addresses[f"{game}/{name}"] = content, f"../{address}"
    return files, addresses


def _page_files(mode: Mode, engine_addresses: dict[str, str]) -> dict[str, bytes]:
    """They keep the tree of the source, so that a game's modules can import the page's."""
    folders = {"page": PAGE_FOLDER} | {f"games/{game}/page": folder_of(game) / "page" for game in GAMES}
    files = {
        f"{address}/{path.relative_to(folder).as_posix()}": _read(path)
        for address, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.suffix in TYPES
    }
    # One request in place of many, each of which would hold up the first paint.
    sheets = [f"page/{name}.css" for name in _STYLE_SHEETS]
    sheets[-1:-1] = (name for name in files if name.startswith("games/") and name.endswith(".css"))
    files["page.css"] = b"\n".join(map(files.pop, sheets))
    for language in LANGUAGES:
        files |= page_texts(language, is_site=mode == "site")
    files["page/engine/hints.json"] = hint_texts()
    files["page/deals/lists.json"] = lists_for_page()
    for game in GAMES:
        if (exercises := folder_of(game) / "exercises" / "exercises.json").exists():
            files[f"games/{game}/exercises.json"] = exercises.read_bytes()
    files["engine.json"] = json.dumps(engine_addresses).encode()
    files[DOCUMENT] = _document(mode, files.pop(f"page/{DOCUMENT}").decode(), files).encode()
    files[WORKER] = files.pop(f"page/{WORKER}").replace(b"<mode>", mode.encode())
    needed = (name for name in files if name != WORKER and not name.endswith(".png"))
    return files | {"offline.json": json.dumps(sorted(needed)).encode()}


def _read(path: Path) -> bytes:
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    # The other lines keep their numbers, for the sake of stack traces.
    return _COMMENT_OR_INDENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


def _document(mode: Mode, template: str, files: dict[str, bytes]) -> str:
    """Each game's module runs before the page's own, and registers the game."""
    games = [name for game in GAMES if (name := f"games/{game}/page/index.js") in files]
    preloaded = [*games, _FIRST_MODULE]
    for module in preloaded:
        imported = (posixpath.normpath(f"{module}/../{name}") for name in _IMPORT.findall(files[module].decode()))
        preloaded += (name for name in imported if name not in preloaded)
    tags = [f'<link rel="modulepreload" href="./static/{name}">' for name in preloaded]
    tags += [f'<script type="module" src="./static/{name}"></script>' for name in games]
    return template.format(mode=mode, version=__version__, description=description(), modules="\n".join(tags))
