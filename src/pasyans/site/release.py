"""The page's files, as a browser gets them. A site and a server differ in the document, the worker and some texts."""

import json
import posixpath
import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pasyans import __version__, texts
from pasyans.core.registry import GAMES, folder_of
from pasyans.deal_lists import lists_for_page
from pasyans.site.manifest import manifest

Mode = Literal["play", "serve", "site"]

STATIC = Path(__file__).parents[1] / "page"
GAME_FOLDERS = Path(__file__).parents[1] / "games"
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
_IMPORT = re.compile(r'from "(\.[^"]+)";')
_COMMENT_LINES = re.compile(rb"^ *(?://[^\n]*|/\*(?:[^*]|\*(?!/))*\*/\r?)$", re.MULTILINE)
_CSS = (
    *("theme", "base", "screen", "table", "board", "victory", "ending", "chooser", "dialogs", "sheets"),
    *("guide", "guide-pictures", "statistics", "advice", "review", "deals", "account"),
)
_STYLE_SHEETS = (*(f"css/{name}" for name in _CSS), "art/deck", "css/forced-colours")
_SERVER_TEXTS = ("cli.", "help.", "hint.")


class Release:
    """Its files lie in a folder called by their hash, so a browser keeps them and never mixes releases."""

    def __init__(self, mode: Mode) -> None:
        # The engine's files are large and change seldom, so each lies apart, under a hash of its own.
        # engine.json has their addresses, from its own, by such names as "harp/simd.wasm".
        self.engine: dict[str, bytes] = {}
        addresses = {}
        for path in (path for name in _ENGINE_FILES for path in sorted(GAME_FOLDERS.glob(f"*/engine/{name}"))):
            game, content = path.parents[1].name, path.read_bytes()
            address = f"engine/{game}-{_hash(content)}-{path.name}"
            self.engine[f"static/{address}"], addresses[f"{game}/{path.name}"] = content, f"../{address}"
        self.files = _sources(mode, addresses)
        digest = _hash(__version__.encode() + b"".join(content for _, content in sorted(self.files.items())))
        self.folder = f"static/{digest}/"
        for name in (DOCUMENT, WORKER):
            self.files[name] = self.files[name].replace(b"./static/", f"./{self.folder}".encode())
        if mode != "site":  # A server sends the document at deeper addresses too.
            self.files[DOCUMENT] = self.files[DOCUMENT].replace(b'="./', b'="/')

    def site(self) -> dict[str, bytes]:
        """By their addresses from the page's own, each after all that it names."""
        return (
            self.engine
            | {self.folder + name: content for name, content in self.files.items() if name != WORKER}
            # An installed app and a messenger remember where these were.
            | {
                name.replace("page/", "static/"): content
                for name, content in self.files.items()
                if name.endswith(".png")
            }
            | {f"manifests/{language}.webmanifest": manifest(language) for language in texts.LANGUAGES}
            | {name: self.files[name] for name in (WORKER, DOCUMENT)}
        )


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _sources(mode: Mode, engine_addresses: dict[str, str]) -> dict[str, bytes]:
    folders = {"page": STATIC} | {f"games/{game}/page": folder_of(game) / "page" for game in GAMES}
    files = {
        f"{address}/{path.relative_to(folder).as_posix()}": _read(path)
        for address, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.suffix in TYPES
    }
    files |= {name: files.pop(f"page/{name}") for name in (DOCUMENT, WORKER)}
    # One request in place of many, each of which would hold up the first paint.
    sheets = [f"page/{name}.css" for name in _STYLE_SHEETS]
    sheets[-1:-1] = (name for name in files if name.startswith("games/") and name.endswith(".css"))
    files["page.css"] = b"\n".join(map(files.pop, sheets))
    for language in texts.LANGUAGES:
        shown = _texts(language, mode)
        files[f"texts/{language}.json"] = json.dumps(shown, ensure_ascii=False, separators=(",", ":")).encode()
    files["engine.json"] = json.dumps(engine_addresses).encode()
    files[WORKER] = files[WORKER].replace(b"<mode>", mode.encode())
    files["page/engine/hints.json"] = _hint_texts()
    files["page/deals/lists.json"] = lists_for_page()
    # It names the modules at once, or the browser would find them one round trip for each level of imports.
    games = [name for game in GAMES if (name := f"games/{game}/page/index.js") in files]
    tags = [f'<link rel="modulepreload" href="./static/{name}">' for name in _modules_for_the_table(files, games)]
    tags += [f'<script type="module" src="./static/{name}"></script>' for name in games]
    document = files[DOCUMENT].replace(b"<!-- preloads -->", "\n".join(tags).encode())
    files[DOCUMENT] = document.replace(b"<body>", f'<body data-mode="{mode}" data-version="{__version__}">'.encode())
    needed = (name for name in files if name != WORKER and not name.endswith(".png"))
    files["offline.json"] = json.dumps(sorted(needed)).encode()
    return files


def _hint_texts() -> bytes:
    """They come with the engine, in every language, so that the table does not wait for them."""
    hints = {
        language: {key: entry for key, entry in texts.catalogue(language).items() if key.startswith("hint.")}
        for language in texts.LANGUAGES
    }
    return json.dumps(hints, ensure_ascii=False, separators=(",", ":")).encode()


def _texts(language: str, mode: Mode) -> dict[str, object]:
    """A site has no server and no other devices, so a key that ends in `.site` gives it words of its own."""
    shown = {key: entry for key, entry in texts.catalogue(language).items() if not key.startswith(_SERVER_TEXTS)}
    own = {key.removesuffix(".site"): shown.pop(key) for key in list(shown) if key.endswith(".site")}
    return shown | own if mode == "site" else {key: shown[key] for key in shown if not key.startswith("keeping.")}


def _read(path: Path) -> bytes:
    """Without the comments that have lines to themselves, which weigh a lot. Other lines keep their numbers."""
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


def _modules_for_the_table(files: dict[str, bytes], games: list[str]) -> list[str]:
    """All that the first one imports, at any depth. Those behind an `import()` wait until the table is up."""
    modules = [*games, _FIRST_MODULE]
    for module in modules:
        for name in _IMPORT.findall(files[module].decode()):
            if (imported := posixpath.normpath(f"{module}/../{name}")) not in modules:
                modules.append(imported)
    return modules
