"""A game as it is stored and synced: its check, and the merge of two copies. docs/design.md describes both.

`page/history/document.js` has the same merge, and a differential test compares the two.
"""

import json
from collections.abc import Iterable
from operator import itemgetter
from typing import Annotated, Any, Literal, TypeAlias, TypeGuard, cast, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic_core import to_json
from typing_extensions import TypedDict

from pasyans.core.errors import PasyansError, quote
from pasyans.core.limits import MOST_MOVES, too_large, too_many_moves
from pasyans.core.record import Record
from pasyans.core.registry import GAMES, parse_rules
from pasyans.formats.position_cache import UNLIMITED, Budget, Deal, position_at_end
from pasyans.formats.validation import validation_error

MOST_LINES = 200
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
_ORIGINS = get_args(Origin)
_facts = itemgetter("origin", "fork_of", "created_at", "began", "help")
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
            if len(line["moves"]) > MOST_MOVES and move_count(line) > MOST_MOVES:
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
    if len(game["lines"]) > MOST_LINES:
        raise PasyansError("too_large", "too_many_lines", limit=MOST_LINES)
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


def includes(a: Steps, b: Steps) -> bool:
    """Whether `a` has seen every step of `b`."""
    return all(a.get(writer, 0) >= count for writer, count in b.items())


def continues(a: Line, b: Line) -> bool:
    """Whether `a` is `b` with further steps."""
    return a["steps"] != b["steps"] and includes(a["steps"], b["steps"])


def covers(a: Line, b: Line) -> bool:
    """Whether `a` has every move of `b`, undone ones too."""
    return not b["moves"] or f"{a['moves']} ".startswith(f"{b['moves']} ")


def join_steps(every: Iterable[Steps]) -> Steps:
    joined: Steps = {}
    for steps in every:
        for writer, count in steps.items():
            joined[writer] = max(count, joined.get(writer, 0))
    return joined


def version_of(game: Document) -> int:
    lines = game["lines"]
    return sum((lines[0]["steps"] if len(lines) == 1 else join_steps(line["steps"] for line in lines)).values()) - 1


def canonical(value: object) -> str:
    """The same text for equal values, whatever the order of their keys."""
    return json.dumps(_as_pairs(value), separators=(",", ":"))


def _as_pairs(value: object) -> object:
    return [[key, _as_pairs(value[key])] for key in sorted(value)] if isinstance(value, dict) else value


def merge(a: Stored, b: Stored) -> Stored:
    """Commutative, associative and idempotent. `b` is a copy of the same game."""
    if not is_game(a):
        return a
    if not is_game(b):
        return b
    if _facts(a) == _facts(b):
        return {**a, "lines": kept_lines(a["lines"] + b["lines"])}
    began = [stamp for stamp in (a["began"], b["began"]) if stamp]
    return {
        **a,
        "origin": max(a["origin"], b["origin"], key=_ORIGINS.index),
        "fork_of": max(a["fork_of"] or "", b["fork_of"] or "") or None,
        "created_at": min(a["created_at"], b["created_at"]),
        "began": min(began, key=lambda stamp: (stamp["order"], stamp["at"]), default=None),
        "help": a["help"] | {kind: min(order, a["help"].get(kind, order)) for kind, order in b["help"].items()},
        "lines": kept_lines(a["lines"] + b["lines"]),
    }


def kept_lines(lines: list[Line]) -> list[Line]:
    """Each once: those that won, and those that no other continues."""
    if len(lines) == 2 and not lines[0]["won"] and continues(lines[1], lines[0]):  # As after nearly every move.
        return lines[1:]
    kept = [line for line in lines if line["won"] or not any(continues(other, line) for other in lines)]
    if len(kept) == 1:
        return kept
    unique = {(line["order"], canonical(line)): line for line in kept}
    return [unique[key] for key in sorted(unique)]


def open_lines(game: Document) -> list[Line]:
    """The lines that can be played on, but for those whose moves are all in a longer or a later one."""
    lines = game["lines"]
    if len(lines) == 1:
        return lines
    heads = [line for line in lines if not any(continues(other, line) for other in lines)]

    def is_redundant(place: int, line: Line) -> bool:
        return any(
            covers(other, line) and (other["moves"] != line["moves"] or index > place)
            for index, other in enumerate(heads)
        )

    return [line for place, line in enumerate(heads) if not is_redundant(place, line)]


def current_line(game: Document) -> Line:
    """The one that the game opens on, and that the public routes move."""
    return open_lines(game)[-1]
