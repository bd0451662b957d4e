"""The ways in which games change: copies are merged in, a program makes a game, or a program makes a step."""

import secrets
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import count
from time import time_ns
from typing import Literal, NamedTuple, TypeAlias

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.formats.api_games import GameState, Step, after_step, state_of
from pasyans.formats.document import LATEST, Document, Stamp, Stored, check_size, is_game, is_same_deal, text_of
from pasyans.formats.merge import merge, open_lines, version_of
from pasyans.formats.position_cache import Budget
from pasyans.store import request_ids
from pasyans.store.batch import Batch, Rows, Sender, Write
from pasyans.store.rows import PlayerRow, game_of_row
from pasyans.store.schema import games

# `forked`: the copy had gone another way, so the game has one more line to play on.
MergeOutcome: TypeAlias = Literal["added", "updated", "skipped", "forked"]

_PROCESS = secrets.token_bytes(16)


class Copy(NamedTuple):
    """A document that has been checked, from outside the database."""

    document: Stored
    meta: str | None = None  # JSON. It is kept unless the game has one already.


class Merged(NamedTuple):
    outcome: MergeOutcome
    document: Stored  # As it is now stored.
    text: str  # Empty if it did not change.


class MergeResult(NamedTuple):
    games: list[Merged | PasyansError]  # One for each copy.
    change_before: int
    change_after: int


class OutOfSyncError(PasyansError):
    """The device holds another player's games, or a cursor from before the database was restored."""

    def __init__(self) -> None:
        super().__init__("busy", "database_busy")


class MergeCopies(Write[list[Merged | PasyansError], MergeResult]):
    def __init__(self, sender: Sender, copies: Sequence[Copy], known: tuple[str, int] | None = None) -> None:
        """`known` is the sync id and the last change that the sending device knows."""
        super().__init__(sender, {copy.document["id"] for copy in copies})
        self._copies, self._known = copies, known

    def plan(self, player: PlayerRow, rows: Rows, budget: Budget) -> list[Merged | PasyansError]:
        if self._known and not (self._known[0] == player.sync_id and player.has_issued(self._known[1])):
            raise OutOfSyncError
        # A sound copy replaces a damaged one.
        held = {game_id: row.stored(budget) for game_id, row in rows.items()}
        plan: list[Merged | PasyansError] = []
        for document, _ in self._copies:
            try:
                plan.append(merged := _merged(held.get(document["id"]), document, budget))
                held[document["id"]] = merged.document
            except PasyansError as error:
                plan.append(error)
        return plan

    def store(self, batch: Batch, player: PlayerRow, plan: list[Merged | PasyansError]) -> MergeResult:
        before, results = player.last_change, list[Merged | PasyansError]()
        for copy, merged in zip(self._copies, plan, strict=True):
            try:
                results.append(merged if isinstance(merged, PasyansError) else self._put(batch, player, merged, copy))
            except PasyansError as error:
                results.append(error)
        return MergeResult(results, before, player.last_change)

    def _put(self, batch: Batch, player: PlayerRow, merged: Merged, copy: Copy) -> Merged:
        row = batch.rows.get((player.id, copy.document["id"]))
        if merged.text or not row or (copy.meta and not row.meta_size and not row.deleted):
            batch.put(player, merged.document, merged.text, quota=self.sender.quota, meta=copy.meta)
        return merged


def _merged(held: Stored | None, copy: Stored, budget: Budget) -> Merged:
    both = [game for game in (held, copy) if game and is_game(game)]
    for game in both:
        budget.spend(_merge_cost(game))
    if len(both) == 2 and not is_same_deal(*both):
        raise PasyansError("bad_record", "id_is_another_deal")
    merged = merge(held or copy, copy)  # Even alone, a copy has its lines put in order.
    if merged == held:
        return Merged("skipped", merged, "")
    text = text_of(merged)
    if not (held and is_game(held) and is_game(merged)):
        return Merged("updated" if held else "added", merged, text)
    check_size(merged, text)
    is_forked = len(merged["lines"]) > 1 and len(open_lines(merged)) > len(open_lines(held))
    return Merged("forked" if is_forked else "updated", merged, text)


def _merge_cost(game: Document) -> int:
    """The cost of a merge or a step, in moves replayed. Each line is compared with each."""
    if len(lines := game["lines"]) == 1:
        return 0
    return len(lines) * sum(len(line["steps"]) + len(line["moves"]) // 1000 for line in lines)


def stamp_after(order: int, clock: int = 0) -> Stamp:
    at = time_ns() // 1_000_000
    return Stamp(at=at, order=min(LATEST, max(at, clock, order + 1)))


class CreateGame(Write[None, str]):
    """Its result is the game's id: another one, if the request has made a game before."""

    def __init__(self, sender: Sender, game: Document, meta: str | None, request_id: str | None) -> None:
        super().__init__(sender, ())
        self._game, self._meta, self._request_id = game, meta, request_id

    def plan(self, player: PlayerRow, rows: Rows, budget: Budget) -> None:
        return None

    def store(self, batch: Batch, player: PlayerRow, plan: None) -> str:
        if self._request_id:
            wanted = (player.id, self._request_id)
            unwritten = (row.id for row in batch.rows.values() if (row.player_id, row.request_id) == wanted)
            query = sa.select(games.c.id).filter_by(player_id=player.id, request_id=self._request_id)
            if earlier := next(unwritten, None) or batch.connection.scalar(query):
                return earlier
        order = stamp_after(player.last_order, player.clock())["order"]
        game, (line,) = self._game.copy(), self._game["lines"]
        game["lines"], game["began"] = [{**line, "order": order}], game["began"] and Stamp(at=line["at"], order=order)
        batch.put(player, game, quota=self.sender.quota, meta=self._meta, request_id=self._request_id)
        return game["id"]


class StaleVersionError(PasyansError):
    def __init__(self, game: GameState) -> None:
        super().__init__("stale_version", "stale_version")
        self.game = game


class _StepPlan(NamedTuple):
    game: GameState
    text: str = ""  # Empty if the step was made before.
    recent: bytes | None = None


class MakeStep(Write[_StepPlan, GameState]):
    def __init__(self, sender: Sender, game_id: str, step: Step) -> None:
        super().__init__(sender, (game_id,))
        self._game_id, self._step = game_id, step

    def plan(self, player: PlayerRow, rows: Rows, budget: Budget) -> _StepPlan:
        game, step = game_of_row(rows.get(self._game_id), budget), self._step
        budget.spend(_merge_cost(game))
        recent = rows[self._game_id].recent or b""
        entry = step.request_id and request_ids.entry_of(step.request_id, step.action)
        if entry and request_ids.is_done(recent, entry):
            return _StepPlan(state_of(game, budget))
        if step.version != version_of(game):
            raise StaleVersionError(state_of(game, budget))
        state = after_step(game, step, stamp_after(player.last_order, player.clock()), _writers(player), budget)
        check_size(state.document, text := text_of(state.document))
        return _StepPlan(state, text, request_ids.with_entry(recent, entry) if entry else None)

    def store(self, batch: Batch, player: PlayerRow, plan: _StepPlan) -> GameState:
        if plan.text:
            batch.put(player, plan.game.document, plan.text, quota=self.sender.quota, recent=plan.recent)
        return plan.game


def _writers(player: PlayerRow) -> Iterator[str]:
    """The writer names for this process's steps. Each player gets others, as two players may be merged."""
    return map(partial(_writer, player.sync_id), count())


@lru_cache(maxsize=4096)
def _writer(sync_id: str, number: int) -> str:
    return blake2b(f"{sync_id} {number}".encode(), digest_size=5, key=_PROCESS).hexdigest()
