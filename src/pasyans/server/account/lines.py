"""The lines of an export, as docs/devices.md describes them. Every later release must read this format."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.server.bodies import GAME_ID, NewGameBody
from pasyans.store.archive import Copy
from pasyans.store.games import Help, Origin

MARK = "pasyans_export"
FORMAT = 1


def write_time(moment: datetime) -> str:
    return f"{moment.isoformat(timespec='microseconds')}Z"


def _read_time(written: str) -> datetime:
    return datetime.fromisoformat(written).astimezone(UTC).replace(tzinfo=None)


def _check_time(written: str) -> str:
    _read_time(written)
    return written


_Id = Annotated[str, Field(pattern=GAME_ID)]
_Time = Annotated[
    str, Field(pattern=r"^(19|2\d)\d\d-\d\d-\d\dT[\d:.]{8,18}(Z|[+-]\d\d:\d\d)$"), AfterValidator(_check_time)
]
# These leave room in their columns for the game to go on, and for sums over all games.
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Milliseconds = Annotated[int, Field(ge=0, le=10**13)]


class _Family(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    id: _Id
    created_at: _Time | None


class GameLine(NewGameBody):
    """A record and the rest, side by side: nested in a key, the deepest `meta` that a record allows would not fit."""

    id: _Id
    cursor: _Count
    joined: list[_Count]
    version: _Count
    origin: Origin
    fork_of: _Family | None
    created_at: _Time
    visited_at: _Time
    outcome: Literal["won", "lost", "stuck"] | None
    finished_at: _Time | None
    move_count: _Count
    undos: _Count
    elapsed_ms: _Milliseconds
    help: Annotated[list[Help], Field(max_length=2)]


def line_of(copy: Copy) -> dict[str, Any]:
    facts = {name: write_time(value) if isinstance(value, datetime) else value for name, value in copy.facts.items()}
    if facts["fork_of"]:
        created_at = copy.family_created_at and write_time(copy.family_created_at)
        facts["fork_of"] = {"id": facts["fork_of"], "created_at": created_at}
    facts["joined"] = [int(index) for index in facts["joined"].split()]
    facts["help"] = facts.pop("help_used").split()
    return facts | {"cursor": copy.history.cursor} | copy.history.line.to_json()


def copy_of(line: GameLine) -> Copy:
    """Replays every move, and holds the score to them."""
    record = {key: getattr(line, key) for key in NewGameBody.model_fields if key != "request_id"}
    history = History.replay(Record.from_json(record), line.cursor)
    if key := _misfit(line, history):
        raise PasyansError("bad_record", "does_not_fit_game", key=key, value=quote(line.model_dump(include={key})[key]))
    family = line.fork_of
    facts = line.model_dump(include={"id", "origin", "version", "outcome", "move_count", "undos", "elapsed_ms"}) | {
        "fork_of": family and family.id,
        "joined": " ".join(map(str, line.joined)),
        "help_used": " ".join(line.help),
        "created_at": _read_time(line.created_at),
        "visited_at": _read_time(line.visited_at),
        "finished_at": line.finished_at and _read_time(line.finished_at),
    }
    return Copy(history, facts, _read_time(family.created_at) if family and family.created_at else None)


def _misfit(line: GameLine, history: History) -> str | None:
    status = history.position.status
    # The first win freezes the score, so after it the moves may have gone anywhere.
    moved_after_win = line.outcome == "won" and line.version > 0
    fits = {
        "outcome": moved_after_win or status == ("playing" if line.outcome in (None, "stuck") else line.outcome),
        "move_count": moved_after_win or line.move_count == line.cursor,
        "finished_at": (line.finished_at is not None) == (line.outcome in ("won", "lost")),
        "joined": len(line.joined) <= len(history.line.moves)
        and all(0 < index < len(history.line.moves) for index in line.joined),
        "fork_of": (line.fork_of is not None) == (line.origin == "fork"),
    }
    return next((key for key, fit in fits.items() if not fit), None)
