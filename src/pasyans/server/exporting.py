"""Writes a player's export, a little at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from pasyans import __version__
from pasyans.core.errors import PasyansError
from pasyans.formats.document import Document, is_game
from pasyans.formats.export import FORMAT, FORMAT_KEY, export_line, write_time
from pasyans.server.logs import logger
from pasyans.store.games import DamagedGame, Games, GameWithMeta
from pasyans.store.rows import now
from pasyans.store.settings import read_settings

_CHUNK = 100_000  # Bytes.


def export(games: Games) -> Iterator[bytes]:
    """Asks the database before it returns, so that a failure comes before the reply has begun."""
    saved = games.read_all()
    try:
        settings: dict[str, Any] = {"settings": read_settings(games.database, games.player_id)}
    except ValueError:
        settings = {"damaged": "settings"}
    return _chunks(_lines(settings, (_game_line(games, game) for game in saved)))


def _lines(settings: dict[str, Any], game_lines: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    yield {FORMAT_KEY: FORMAT, "release": __version__, "exported_at": write_time(now())}
    yield settings
    end = {"lines": 1, "games": 0, "damaged": int("damaged" in settings)}
    try:
        for line in game_lines:
            end["games"] += "document" in line
            end["damaged"] += "damaged" in line
            end["lines"] += 1
            yield line
    except PasyansError as error:
        # The reply has begun. With no last line, neither the page nor an import takes the file for whole.
        logger.warning("export_cut_short", extra={"cause": error.cause})
    else:
        yield {"end": end}


def _game_line(games: Games, game: GameWithMeta | DamagedGame) -> dict[str, Any]:
    if isinstance(game, DamagedGame):
        return {"damaged": game.id, "remains": game.remains}
    if not is_game(document := game.document):
        return dict(document)
    return export_line(document, _parent_of(games, document)) | {"meta": game.meta}


def _parent_of(games: Games, game: Document) -> Document | None:
    row = games.read_some([game["fork_of"]])[game["fork_of"]] if game["fork_of"] else None
    return parent if row and (parent := row.stored()) and is_game(parent) else None


def _chunks(lines: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in lines:
        # `meta` is JSON already. It is at the top level, so that it is nested no deeper than in a record.
        meta = line.pop("meta", None)
        text = json.dumps(line, separators=(",", ":"), default=str)
        chunk += (f'{text[:-1]},"meta":{meta}}}\n' if meta else f"{text}\n").encode()
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
