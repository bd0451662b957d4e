"""Statistics and past games, for our own page alone.

Query values arrive as text and are read here rather than by FastAPI, so that a bad one meets our own errors.
"""

from datetime import UTC, datetime

from fastapi import APIRouter

from pasyans.rules.errors import PasyansError, quote
from pasyans.rules.games import parse_rules
from pasyans.rules.reading import read_json
from pasyans.server.player import Mine
from pasyans.store.past import Page, past_games
from pasyans.store.statistics import Statistics, statistics

_MOST_EDGES = 64

router = APIRouter(prefix="/api/page", include_in_schema=False)


@router.get("/statistics/{game}")
def get_statistics(games: Mine, game: str, rules: str = "", imported: str = "true", edges: str = "") -> Statistics:
    """`rules` is a variant's options as JSON. `edges` are the times that bound the chart's periods, split by commas."""
    variant = parse_rules(game, read_json(rules.encode()) if rules else {})
    if imported not in ("true", "false"):
        raise _bad_value("imported", imported, "It must be true or false")
    times = [_time("edges", edge) for edge in edges.split(",")] if edges else []
    if len(times) > _MOST_EDGES or times != sorted(times):
        raise _bad_value("edges", edges, f"It must be at most {_MOST_EDGES} times, the earliest first")
    return statistics(
        games.database,
        games.player_id,
        variant.game,
        rules=variant if rules else None,
        imported=imported == "true",
        edges=times,
    )


@router.get("/past/{game}")
def get_past_games(games: Mine, game: str, before: str = "") -> Page:
    """`before` is the `played_at` and the `id` of the last game already shown, split by a comma."""
    played_at, _, game_id = before.partition(",")
    if "\0" in game_id:  # PostgreSQL could not even compare it.
        raise _bad_value("before", before, "It must be a time and a game's id")
    last_shown = (_time("before", played_at), game_id) if before else None
    return past_games(games.database, games.player_id, parse_rules(game, {}).game, last_shown)


def _time(key: str, written: str) -> datetime:
    """In UTC, as the store keeps it."""
    try:
        time = datetime.fromisoformat(written)
        if time.tzinfo:
            return time.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        pass
    raise _bad_value(key, written, "A time looks like 2025-03-30T21:00:00Z")


def _bad_value(key: str, value: str, expected: str) -> PasyansError:
    return PasyansError("bad_record", "bad_value", key=key, value=quote(value), expected=expected)
