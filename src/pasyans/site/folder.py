"""Writes a release into a folder, which a file server may be serving meanwhile."""

import json
import re
from contextlib import suppress
from pathlib import Path

from pasyans.core.errors import PasyansError
from pasyans.site.preview import with_preview
from pasyans.site.release import DOCUMENT, Release

# What each run wrote, the latest first. No other file is ever replaced or removed.
LEDGER = "pasyans-site.json"

_NAME = re.compile(r"(\w[\w.-]*/)*\.?\w[\w.-]*")
# What a repository for a site begins with.
_HARMLESS = re.compile(r"\..*|CNAME|(README|LICENSE)(\..*)?|Thumbs\.db|desktop\.ini")


def write_site(folder: Path, url: str | None = None) -> int:
    """Returns the site's size in bytes. The release before stays, for a visitor who is loading it."""
    # Without .nojekyll, GitHub Pages would build a site of its own from a branch's files.
    files = {".nojekyll": b""} | Release("site").site()
    if url:
        files[DOCUMENT] = with_preview(files[DOCUMENT], url)
    try:
        earlier = [names for names in _read_ledger(folder) if names != list(files)]
        _check(folder, files)
        # First, so that a run that was cut short can be made again.
        _write(folder / LEDGER, json.dumps([list(files), *earlier]).encode())
        for name, content in files.items():
            _write(folder / name, content)
        kept = [list(files), *earlier[:1]]
        for name in set().union(*earlier).difference(*kept):
            _remove(folder, name)
        _write(folder / LEDGER, json.dumps(kept).encode())
    except OSError as error:
        raise PasyansError("unavailable", "site_unwritable", path=str(folder), detail=error.strerror or "") from None
    return sum(map(len, files.values()))


def _read_ledger(folder: Path) -> list[list[str]]:
    if not (folder / LEDGER).is_file():
        return []
    try:
        return [
            [name for name in names if _NAME.fullmatch(name)] for names in json.loads((folder / LEDGER).read_bytes())
        ]
    except (ValueError, TypeError):
        raise _occupied(folder, LEDGER) from None


def _check(folder: Path, files: dict[str, bytes]) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise PasyansError("unavailable", "site_is_file", path=str(folder))
    if ours := set().union(*_read_ledger(folder)):
        others = [name for name in files.keys() - ours if (folder / name).exists()]
    else:
        others = [path.name for path in folder.iterdir() if not _HARMLESS.fullmatch(path.name)]
    if others:
        raise _occupied(folder, min(others))


def _occupied(folder: Path, name: str) -> PasyansError:
    return PasyansError("unavailable", "site_occupied", path=str(folder), name=name)


def _write(path: Path, content: bytes) -> None:
    """All at once, so that nobody is served half a file. One that has not changed keeps its date, and stays cached."""
    if path.is_file() and (not content or path.read_bytes() == content):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # It stops at the first folder that is not empty.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
