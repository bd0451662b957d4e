"""Writes a player's export, a little at a time."""

import json
import logging
from collections.abc import Iterable, Iterator
from typing import Any

from pasyans import __version__
from pasyans.rules.errors import PasyansError
from pasyans.server.account.lines import FORMAT, MARK, GameLine, line_of, write_time
from pasyans.store import archive
from pasyans.store.database import Database
from pasyans.store.rows import now
from pasyans.store.settings import Settings

_CHUNK = 100_000  # Bytes.

_log = logging.getLogger(__name__)


def export(database: Database, player_id: str) -> Iterator[bytes]:
    """Asks the database before it returns, while a failure can still be told as one."""
    ids = archive.game_ids(database, player_id)
    try:
        settings: dict[str, Any] = {"settings": Settings(database, player_id).chosen()}
    except ValueError:
        settings = {"damaged": "settings"}
    return _chunks(_lines(settings, archive.take_out(database, player_id, ids)))


def _lines(settings: dict[str, Any], games: Iterable[archive.Copy | archive.Damaged]) -> Iterator[dict[str, Any]]:
    yield {MARK: FORMAT, "release": __version__, "exported_at": write_time(now())}
    yield settings
    end = {"lines": 1, "games": 0, "damaged": int("damaged" in settings)}
    try:
        for line in map(_game_line, games):
            end["damaged" if "damaged" in line else "games"] += 1
            end["lines"] += 1
            yield line
    except PasyansError as error:
        # The reply has begun. With no last line, neither the page nor an import takes the file for whole.
        _log.warning("export_cut_short", extra={"facts": {"cause": error.cause}})
    else:
        yield {"end": end}


def _game_line(game: archive.Copy | archive.Damaged) -> dict[str, Any]:
    if isinstance(game, archive.Damaged):
        return {"damaged": game.id, "remains": game.remains}
    try:
        GameLine.model_validate(line := line_of(game))
    except (ValueError, AttributeError):
        return {"damaged": game.facts["id"], "remains": game.facts | game.history.line.to_json()}
    return line


def _chunks(lines: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in lines:
        chunk += json.dumps(line, separators=(",", ":"), default=str).encode() + b"\n"
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
