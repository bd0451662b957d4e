"""A player's figures for one kind of game. `results` says what counts as a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

import sqlalchemy as sa

from pasyans.rules.games import VARIANTS
from pasyans.rules.position import Rules
from pasyans.store.database import Database
from pasyans.store.results import Result, counted, lines
from pasyans.store.rows import rules_value


@dataclass(frozen=True, slots=True)
class Figures:
    played: int  # Won, lost or given up. A game under way is in no figure but its own.
    won: int
    lost: int
    given_up: int
    under_way: int
    # Wins in a row, in the order in which the games were begun: opening an old one must not break today's streak.
    streak: int
    best_streak: int
    # The coach's play is no record of the player's, so these two leave out wins with help.
    best_time_ms: int | None  # Of the wins that were timed here from the first move.
    fewest_moves: int | None
    # A file does not tell of undos, and a fork goes back to an earlier position just as an undo does.
    won_without_undo: int
    won_without_help: int  # Nor does a file tell of help.
    won_with_hints: int  # And no other help.
    won_with_solver: int  # With hints or without.


@dataclass(frozen=True, slots=True)
class Period:
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class Statistics:
    figures: Figures
    periods: list[Period]
    # What there is to narrow by, whatever was chosen.
    variants: list[dict[str, Any]]
    has_imported: bool


def statistics(
    database: Database,
    player_id: str,
    game: str,
    *,
    rules: Rules | None = None,
    imported: bool = True,
    edges: Sequence[datetime] = (),
) -> Statistics:
    """A period runs from each of the `edges` up to the next. The caller knows where the player's days begin."""
    every = counted(player_id, game)
    narrowed = sa.select(every)
    if rules:
        narrowed = narrowed.where(every.c.rules == rules_value(rules))
    if not imported:
        narrowed = narrowed.where(every.c.origin != "import")
    chosen = narrowed.subquery()
    with database.reading() as connection:
        figures = Figures(**connection.execute(_figures(chosen)).mappings().one())
        periods = _periods(connection, chosen, edges)
        kinds = connection.execute(sa.select(*lines(player_id, game).c["rules", "origin"]).distinct()).all()
    stored = {kind.rules for kind in kinds}
    variants = [variant.options for variant in VARIANTS if variant.game == game and rules_value(variant) in stored]
    return Statistics(figures, periods, variants, any(kind.origin == "import" for kind in kinds))


def _figures(chosen: sa.Subquery) -> sa.Executable:
    game = _with_streaks(chosen)
    won = game.c.result == "won"
    unhelped = won & (game.c.help_used == "")
    without_help = unhelped & (game.c.origin != "import")
    timed = without_help & (game.c.elapsed_ms > 0)
    without_undo = won & game.c.origin.not_in(["import", "fork"]) & (game.c.undos == 0)
    return sa.select(
        _count(game.c.result != "under_way").label("played"),
        *(_count(game.c.result == result).label(result) for result in get_args(Result)),
        _count(won & (game.c.breaks_since == 0)).label("streak"),
        sa.func.coalesce(sa.func.max(game.c.streak), 0).label("best_streak"),
        sa.func.min(sa.case((timed, game.c.elapsed_ms))).label("best_time_ms"),
        sa.func.min(sa.case((unhelped, game.c.move_count))).label("fewest_moves"),
        _count(without_undo).label("won_without_undo"),
        _count(without_help).label("won_without_help"),
        _count(won & (game.c.help_used == "hint")).label("won_with_hints"),
        _count(won & game.c.help_used.contains("solver")).label("won_with_solver"),
    )


def _with_streaks(chosen: sa.Subquery) -> sa.Subquery:
    """The wins of one streak are those with the same number of games lost or given up since."""
    newest_first = (chosen.c.begun_at.desc(), chosen.c.id.desc())
    breaks = _count(chosen.c.result.in_(["lost", "given_up"])).over(order_by=newest_first, rows=(None, 0))
    game = sa.select(chosen, breaks.label("breaks_since")).subquery()
    streak = _count(game.c.result == "won").over(partition_by=game.c.breaks_since)
    return sa.select(game, streak.label("streak")).subquery()


def _periods(connection: sa.Connection, chosen: sa.Subquery, edges: Sequence[datetime]) -> list[Period]:
    if len(edges) < 2:
        return []
    period = sa.case(*((chosen.c.played_at < end, index) for index, end in enumerate(edges[1:]))).label("period")
    game = (
        sa.select(period, chosen.c.result).where(chosen.c.played_at >= edges[0], chosen.c.result != "under_way")
    ).subquery()
    query = sa.select(game.c.period, sa.func.count(), _count(game.c.result == "won")).group_by(game.c.period)
    found = {index: Period(played, won) for index, played, won in connection.execute(query)}
    return [found.get(index, Period(0, 0)) for index in range(len(edges) - 1)]


def _count(condition: sa.ColumnElement[bool]) -> sa.Function[int]:
    return sa.func.count(sa.case((condition, 1)))
