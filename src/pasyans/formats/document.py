"""A game as it is stored and synced: its shape, and the checks that it must pass. See docs/design.md."""

import json
from typing import Annotated, Any, Literal, TypeAlias, TypeGuard, cast

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic_core import to_json
from typing_extensions import TypedDict

from pasyans.core.errors import PasyansError, quote
from pasyans.core.limits import MAX_MOVES, too_large, too_many_moves
from pasyans.core.record import Record
from pasyans.core.registry import GAMES, parse_rules
from pasyans.formats.position_cache import UNLIMITED, Budget, Deal, position_at_end
from pasyans.formats.validation import validation_error

MAX_LINES = 200
LARGEST_DOCUMENT = 1_000_000  # Bytes.
LARGEST_META = 100_000
LATEST = 8_640_000_000_000_000  # The end of JavaScript's dates. Any time within them is accepted.

Origin: TypeAlias = Literal["deal", "restart", "fork", "import"]
# The solver sees hidden cards, and a hint does not. In autoplay the coach makes the moves.
Help: TypeAlias = Literal["hint", "solver", "autoplay"]

GameId = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{16,64}$")]
_Time = Annotated[int, Field(ge=-LATEST, le=LATEST)]
_Count = Annotated[int, Field(ge=0, le=LATEST)]
_Writer = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,40}$")]
Steps: TypeAlias = dict[_Writer, Annotated[int, Field(ge=1, le=10**12)]]

_MOVE = "(?:d|r|[1-9w]-[1-9f](?:x(?:[2-9]|[1-9][0-9]))?)"
_EXACT = with_config(ConfigDict(strict=True, extra="forbid"))
_VARIANTS = {(rules.game, repr(rules.options)): rules for game in GAMES.values() for rules in game.variants()}


@_EXACT
class Stamp(TypedDict):
    at: _Time
    order: _Time


@_EXACT
class Win(TypedDict):
    day: Annotated[str, Field(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$")] | None
    move_count: _Count
    replayable: bool


@_EXACT
class Line(TypedDict):
    steps: Annotated[Steps, Field(min_length=1)]
    moves: Annotated[str, Field(pattern=f"^(?:{_MOVE}(?: {_MOVE})*)?$")]
    cursor: _Count
    joined: list[_Count]
    undos: _Count
    elapsed_ms: _Count
    at: _Time
    order: _Time
    dead_end: _Count | None
    won: Win | None


@_EXACT
class Document(TypedDict):
    id: GameId
    game: str
    rules: dict[str, str | int | bool]
    number: Annotated[str, Field(pattern=r"^[1-9][0-9]{0,19}$")] | None
    layout: dict[str, Any] | None
    origin: Origin
    fork_of: GameId | None
    created_at: _Time
    began: Stamp | None
    help: dict[Help, _Time]
    lines: Annotated[list[Line], Field(min_length=1)]


@_EXACT
class Tombstone(TypedDict):
    id: GameId
    deleted: Literal[True]


Stored: TypeAlias = Document | Tombstone

_DOCUMENT, _TOMBSTONE = TypeAdapter(Document).validator, TypeAdapter(Tombstone).validator


def is_game(stored: Stored) -> TypeGuard[Document]:
    return "deleted" not in stored


def move_count(line: Line) -> int:
    """Counts undone moves too."""
    return line["moves"].count(" ") + bool(line["moves"])


def text_of(stored: Stored) -> str:
    """Compact JSON, all ASCII."""
    return to_json(stored).decode()


def check_document(data: object, budget: Budget = UNLIMITED) -> Stored:
    """A JSON value as a document, or `PasyansError`. Every move is replayed."""
    stored = check_shape(data)
    if is_game(stored):
        if len(lines := stored["lines"]) > 1 or len(lines[0]["steps"]) > 1000:  # No other can be too large.
            check_size(stored, text_of(stored))
        for line in lines:
            if len(line["moves"]) > MAX_MOVES and move_count(line) > MAX_MOVES:
                raise too_many_moves()
        check_moves(stored, budget)
    return stored


def check_shape(data: object) -> Stored:
    if not isinstance(data, dict):
        raise PasyansError("bad_record", "not_a_record", value=quote(data))
    try:
        return cast(Stored, (_TOMBSTONE if "deleted" in data else _DOCUMENT).validate_python(data))
    except ValidationError as error:
        raise validation_error(error.errors(), Document.__annotations__) from None


def check_size(game: Document, text: str) -> None:
    if len(game["lines"]) > MAX_LINES:
        raise PasyansError("too_large", "too_many_lines", limit=MAX_LINES)
    if len(text) > LARGEST_DOCUMENT:
        raise too_large(LARGEST_DOCUMENT)


def check_moves(game: Document, budget: Budget = UNLIMITED) -> None:
    deal = deal_of(game)
    is_one_deal = (deal.number is None) != (deal.layout is None)
    if not is_one_deal or (deal.layout and deal.record().to_json()["layout"] != deal.layout):
        raise mismatch_error("layout", deal.layout)
    for line in game["lines"]:
        moves, won = move_count(line), line["won"]
        end = position_at_end(deal, line["moves"], budget)
        if line["cursor"] > moves:
            raise PasyansError("bad_record", "bad_cursor", cursor=line["cursor"], moves=moves)
        if line["joined"] and (len(line["joined"]) > moves or max(line["joined"]) >= moves):
            raise mismatch_error("joined", line["joined"])
        if (line["dead_end"] or 0) > moves:
            raise mismatch_error("dead_end", line["dead_end"])
        if won and won["replayable"] and (won["move_count"], end.status) != (moves, "won"):
            raise mismatch_error("won", won)


def meta_text(meta: object, largest: int = LARGEST_META) -> str | None:
    """A record's `meta` as it is stored, or `PasyansError` if it is too large."""
    if meta is None:
        return None
    if len(json.dumps(meta, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")) > largest:
        raise PasyansError("too_large", "meta_too_large", kilobytes=largest // 1000)
    return json.dumps(meta, separators=(",", ":"))


def mismatch_error(key: str, value: object) -> PasyansError:
    return PasyansError("bad_record", "does_not_fit_game", key=key, value=quote(value))


def deal_of(game: Document) -> Deal:
    options = game["rules"]
    if known := _VARIANTS.get((game["game"], repr(options))):
        return Deal(game["id"], known, game["number"], game["layout"])
    rules = parse_rules(game["game"], options)
    # The type counts, because True == 1.
    if rules.game != game["game"] or any(
        (type(options.get(name)), options.get(name)) != (type(value), value) for name, value in rules.options.items()
    ):
        raise mismatch_error("rules", options)
    return Deal(game["id"], rules, game["number"], game["layout"])


def deal_keys(record: Record) -> dict[str, Any]:
    """The keys by which a document names the record's deal."""
    return {
        "game": record.rules.game,
        "rules": record.rules.options,
        "number": None if record.number is None else str(record.number),
        "layout": Record(record.rules, None, record.layout).to_json()["layout"] if record.number is None else None,
    }


def is_same_deal(a: Document, b: Document) -> bool:
    return (a["number"], a["game"], a["rules"], a["layout"]) == (b["number"], b["game"], b["rules"], b["layout"])
