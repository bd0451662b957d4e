"""A game's line of an export, as docs/interface.md describes it. Every later release must read these formats.

Format 2 has every key of format 1, for the programs that read those, and adds the game's document.
"""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.registry import GAMES
from pasyans.formats.api_games import position_of
from pasyans.formats.document import (
    Document,
    GameId,
    Help,
    Origin,
    Stored,
    check_document,
    deal_of,
    is_game,
    meta_text,
    mismatch_error,
)
from pasyans.formats.merge import current_line, version_of
from pasyans.formats.release_0_1 import document_from_line
from pasyans.formats.validation import validation_error

FORMAT_KEY = "pasyans_export"
FORMAT = 2
FORMATS = (1, 2)
LARGEST_META = 4_000_000  # Bytes. Release 0.1 took 1 MB, which grows when numbers such as 1e15 are written out.

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_FIRST_TIME, _LAST_TIME = ((moment - _EPOCH) // _MILLISECOND for moment in (datetime.min, datetime.max))


def write_time(moment: datetime) -> str:
    return f"{moment.isoformat(timespec='microseconds')}Z"


def _time_at(milliseconds: int) -> str:
    return write_time(_EPOCH + _MILLISECOND * min(max(milliseconds, _FIRST_TIME), _LAST_TIME))


def _check_time(written: str) -> str:
    datetime.fromisoformat(written).astimezone(UTC)
    return written


_Time = Annotated[
    str, Field(pattern=r"^(19|2\d)\d\d-\d\d-\d\dT[\d:.]{8,18}(Z|[+-]\d\d:\d\d)$"), AfterValidator(_check_time)
]
_Count = Annotated[int, Field(ge=0, le=10**9)]


class _Parent(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    id: GameId
    created_at: _Time | None


class _Format1(BaseModel):
    model_config = ConfigDict(strict=True)

    id: GameId
    cursor: _Count
    joined: list[_Count]
    version: _Count
    origin: Origin
    fork_of: _Parent | None
    created_at: _Time
    visited_at: _Time
    outcome: Literal["won", "lost", "stuck"] | None
    finished_at: _Time | None
    move_count: _Count
    undos: _Count
    elapsed_ms: Annotated[int, Field(ge=0, le=10**13)]
    help: Annotated[list[Help], Field(max_length=2)]


_KEYS = (*_Format1.model_fields, "format", "game", "rules", "number", "layout", "moves", "status", "meta")


def export_line(game: Document, parent: Document | None) -> dict[str, Any]:
    """All but `meta`. `parent` is the game that `fork_of` names, if it is still there."""
    if game["game"] not in GAMES:  # Its plug-in was removed. The document alone can be imported once that is back.
        return {"document": game}
    line = current_line(game)
    win = next((line for line in game["lines"] if line["won"]), None)
    score, outcome = win or line, "won" if win else _dead_end(game)
    help_taken = [kind for kind, order in game["help"].items() if not win or order <= win["order"]]
    facts = {
        "version": version_of(game),
        "origin": game["origin"],
        "fork_of": game["fork_of"] and {"id": game["fork_of"], "created_at": parent and _time_at(parent["created_at"])},
        "joined": line["joined"],
        "created_at": _time_at(game["created_at"]),
        "visited_at": _time_at(line["at"]),
        "outcome": outcome,
        "finished_at": _time_at(score["at"]) if outcome in ("won", "lost") else None,
        "move_count": score["won"]["move_count"] if score["won"] else score["cursor"],
        "undos": score["undos"],
        "elapsed_ms": score["elapsed_ms"],
        "help": list(dict.fromkeys("solver" if kind == "solver" else "hint" for kind in help_taken)),
    }
    return _record_keys(game) | facts | {"document": game}


def _record_keys(game: Document) -> dict[str, Any]:
    line = current_line(game)
    return {
        "id": game["id"],
        **deal_of(game).record().to_json(),
        "moves": line["moves"].split(),
        "cursor": line["cursor"],
    }


def _dead_end(game: Document) -> str | None:
    if current_line(game)["dead_end"] is None:
        return None
    position = position_of(game)
    return "lost" if position.status == "lost" else "stuck" if position.stuck else None


def parse_export_line(line: object) -> tuple[Stored, str | None]:
    """A game or a deletion, of either format, with its `meta` as JSON. Every move is replayed."""
    if not isinstance(line, dict):
        raise PasyansError("bad_record", "not_a_record", value=quote(line))
    if "deleted" in line:
        return check_document(line), None
    for key in line:
        if key not in (*_KEYS, "document"):
            raise unknown_name("bad_record", "unknown_key", key, (*_KEYS, "document"))
    meta = meta_text(line.get("meta"), LARGEST_META)
    return _parse_format_2(line) if "document" in line else _parse_format_1(line), meta


def _parse_format_2(line: dict[str, Any]) -> Document:
    """The document is what counts. An edit of the deal or the moves beside it must not be dropped in silence."""
    if not is_game(game := check_document(line["document"])):
        raise mismatch_error("document", line["document"])
    for key, value in ({"number": None} | _record_keys(game)).items():
        if line.get(key, value) != value:
            raise mismatch_error(key, line[key])
    return game


def _parse_format_1(line: dict[str, Any]) -> Document:
    try:
        facts = _Format1.model_validate(line)
    except ValidationError as error:
        raise validation_error(error.errors(), _KEYS) from None
    game = document_from_line(line)
    status = position_of(game).status
    # The first win froze the score, so after it the moves may have gone anywhere.
    moved_after_win = facts.outcome == "won" and facts.version > 0
    fits = {
        "outcome": moved_after_win or status == ("playing" if facts.outcome in (None, "stuck") else facts.outcome),
        "move_count": moved_after_win or facts.move_count == facts.cursor,
        "finished_at": (facts.finished_at is not None) == (facts.outcome in ("won", "lost")),
        "fork_of": (facts.fork_of is not None) == (facts.origin == "fork"),
    }
    for key, fit in fits.items():
        if not fit:
            raise mismatch_error(key, line[key])
    return game
