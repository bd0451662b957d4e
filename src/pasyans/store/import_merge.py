"""Merges an export's games into a player's, so that nothing is there twice.

Release 0.1 left two things that the merge cannot see. It gave an imported game a new id if its own was taken, so such
a game is known by its deal and `created_at`. And it named no writers, so its lines are compared by their moves.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.formats.document import MAX_LINES, Document, Line, Stored, is_game, is_same_deal
from pasyans.formats.merge import continues, join_steps, merge
from pasyans.store.games import Games
from pasyans.store.schema import games
from pasyans.store.writes import Copy, MergeOutcome

# None for the deletion of a game that is not here, which is not reported.
ImportOutcome: TypeAlias = MergeOutcome | Literal["removed"] | PasyansError | None

_RELEASE_0_1_WRITER = re.compile("r[0-9]+")
_MAX_CANDIDATES = 20


def import_games(player: Games, copies: Sequence[Copy]) -> list[ImportOutcome]:
    """In one transaction, so a few at a time. The comparing is done before it, with no lock."""
    old = [game for game, _ in copies if is_game(game) and _is_from_release_0_1(game)]
    ids = [game["id"] for game, _ in copies] + (_index_of(player).ids_created_with(old) if old else [])
    held = {game["id"]: game for game in _read(player, list(dict.fromkeys(ids)))}
    aligned: list[Copy | PasyansError] = []
    for game, meta in copies:
        try:
            game = _align(game, held) if is_game(game) else game
            held[game["id"]] = merge(held.get(game["id"], game), game)
            aligned.append(Copy(game, meta))
        except PasyansError as error:
            aligned.append(error)
    outcomes = iter(player.merge([copy for copy in aligned if isinstance(copy, Copy)]))
    return [_outcome(copy.document, next(outcomes)) if isinstance(copy, Copy) else copy for copy in aligned]


def _outcome(copy: Stored, outcome: MergeOutcome | PasyansError) -> ImportOutcome:
    if is_game(copy) or isinstance(outcome, PasyansError):
        return outcome
    return "removed" if outcome == "updated" else None


def _read(player: Games, ids: Sequence[str]) -> Iterator[Stored]:
    return (stored for row in player.read_each(ids) if row and (stored := row.stored()))


def _align(copy: Document, held: dict[str, Stored]) -> Document:
    """The copy under the id that its game has here, with only the lines that add to it."""
    candidates = [
        game
        for game in held.values()
        if is_game(game) and game["created_at"] == copy["created_at"] and is_same_deal(game, copy)
        if _is_from_release_0_1(copy)
    ]
    # A line that an import of release 0.1 forked off shares its game's `created_at`, but not its origin.
    same = held.get(copy["id"]) or next((other for other in candidates if other["origin"] == copy["origin"]), None)
    if not (same and is_game(same)):
        return copy
    if not is_same_deal(same, copy):
        raise PasyansError("bad_record", "id_is_another_deal")
    known = [line for game in (same, *candidates) for line in game["lines"]]
    lines = [
        _as_continuation(line, same) for line in copy["lines"] if not any(_contains(other, line) for other in known)
    ]
    staying = [line for line in same["lines"] if line["won"] or not any(continues(new, line) for new in lines)]
    if lines and len(staying) + len(lines) > MAX_LINES:
        raise PasyansError("too_large", "too_many_lines", limit=MAX_LINES)
    # That release did not note when help was taken.
    help_taken = copy["help"] | same["help"] if _is_from_release_0_1(copy) else copy["help"]
    return {
        **copy,
        "id": same["id"],
        "fork_of": same["fork_of"],
        "help": help_taken,
        "lines": lines or same["lines"][:1],
    }


def _is_from_release_0_1(game: Document) -> bool:
    return any(_RELEASE_0_1_WRITER.fullmatch(writer) for line in game["lines"] for writer in line["steps"])


def _has_no_writers(line: Line) -> bool:
    return all(map(_RELEASE_0_1_WRITER.fullmatch, line["steps"]))


def _contains(line: Line, copy: Line) -> bool:
    if _has_no_writers(copy):
        return _supersedes(line, copy)
    return (continues(line, copy) and not copy["won"]) or (line["steps"] == copy["steps"] and _supersedes(line, copy))


def _supersedes(later: Line, earlier: Line) -> bool:
    """Whether no move up to the cursor, win, undo or time at the table of `earlier` would be lost."""
    if earlier["won"] and not (later["won"] and later["at"] == earlier["at"]):
        return False
    if _step_count(later) == _step_count(earlier):
        return (later["moves"], later["cursor"]) == (earlier["moves"], earlier["cursor"])
    standing = earlier["moves"].split()[: earlier["cursor"]]
    return (
        _step_count(later) > _step_count(earlier)
        and later["undos"] >= earlier["undos"]
        and later["elapsed_ms"] >= earlier["elapsed_ms"]
        and later["moves"].split()[: len(standing)] == standing
    )


def _as_continuation(line: Line, game: Document) -> Line:
    """With steps that continue those of the game's lines that it supersedes, and add up to the same version."""
    earlier = [other for other in game["lines"] if _has_no_writers(line) and _supersedes(line, other)]
    if not earlier:
        return line
    steps, writer = join_steps(other["steps"] for other in earlier), list(line["steps"])[-1]
    steps[writer] = steps.get(writer, 0) + max(1, _step_count(line) - sum(steps.values()))
    return {**line, "steps": steps}


def _step_count(line: Line) -> int:
    return sum(line["steps"].values())


class _CreatedAtIndex:
    """A player's games by `created_at`, which the database does not index. Each call reads only what has changed."""

    def __init__(self, player: Games) -> None:
        self._player, self._change = player, 0
        self._ids: defaultdict[int, set[str]] = defaultdict(set)
        self._lock = threading.Lock()

    def ids_created_with(self, copies: Iterable[Document]) -> list[str]:
        with self._lock:
            self._refresh()
            moments = {copy["created_at"] for copy in copies}
            return [game_id for moment in moments for game_id in sorted(self._ids.get(moment, ()))[:_MAX_CANDIDATES]]

    def _refresh(self) -> None:
        changed = (games.c.player_id == self._player.player_id, games.c.change > self._change)
        with self._player.database.reading() as connection:
            changes = dict(connection.execute(sa.select(games.c.id, games.c.change).where(*changed)).all())
        for game in _read(self._player, list(changes)):
            if is_game(game) and _is_from_release_0_1(game):
                self._ids[game["created_at"]].add(game["id"])
        self._change = max(changes.values(), default=self._change)


_index_of = lru_cache(maxsize=8)(_CreatedAtIndex)
