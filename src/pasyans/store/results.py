"""What counts as a game, and how it came out. Statistics and the list of past games both build on these queries.

- A deal in which no move was ever made is not a game.
- A game is `won` or `lost` as its row says. An unfinished one is `under_way` while it is the last of its kind that was
  played, and once another has been, `lost` if it is stuck and else `given_up`, until it is resumed.
- Looking at a new deal or a finished game gives nothing up, and an imported game displaces only imported ones.
- A fork and the game that it split from are one game: the line that won first, or else the one played last.

None of them selects moves, a layout or a cache.
"""

from typing import Literal, TypeAlias

import sqlalchemy as sa

from pasyans.store.schema import games

Result: TypeAlias = Literal["won", "lost", "given_up", "under_way"]


def lines(player_id: str, game: str) -> sa.Subquery:
    """A row for each line of play, forks too. `played_at` is when it ended, or else when it was last open."""
    played = (
        sa.select(
            *games.c["id", "origin", "rules", "number", "outcome", "move_count", "undos", "elapsed_ms", "created_at"],
            games.c.help_used,
            sa.func.coalesce(games.c.finished_at, games.c.visited_at).label("played_at"),
            sa.func.coalesce(games.c.fork_of, games.c.id).label("root"),
        )
        .where(games.c.player_id == player_id, games.c.game == game)
        # Every step raises the version, so a move that was undone still counts. An import brings its moves along.
        .where((games.c.version > 0) | (games.c.move_count > 0))
        .cte("played")
    )
    other = played.alias()
    last = sa.select(other.c.id).order_by(other.c.played_at.desc(), other.c.id.desc()).limit(1)
    is_last = played.c.id.in_([last.scalar_subquery(), last.where(other.c.origin != "import").scalar_subquery()])
    left_as = sa.case((played.c.outcome == "stuck", "lost"), else_="given_up")
    result = sa.func.coalesce(sa.func.nullif(played.c.outcome, "stuck"), sa.case((is_last, "under_way"), else_=left_as))
    return sa.select(played, result.label("result")).subquery()


def counted(player_id: str, game: str) -> sa.Subquery:
    """A row for each game: the line that stands for it, and `begun_at`."""
    line = lines(player_id, game)
    score = line.c["id", "origin", "rules", "result", "move_count", "undos", "elapsed_ms", "help_used", "played_at"]
    # Ranking is the slow part, and few games have forks.
    is_forked = line.c.root.in_(sa.select(line.c.root).where(line.c.origin == "fork").correlate(None))
    won_at = sa.case((line.c.result == "won", line.c.played_at))
    precedence = (won_at.nulls_last(), line.c.played_at.desc(), line.c.id.desc())
    begun_at = sa.func.min(line.c.created_at).over(partition_by=line.c.root).label("begun_at")
    place = sa.func.row_number().over(partition_by=line.c.root, order_by=precedence).label("place")
    ranked = sa.select(*score, begun_at, place).where(is_forked).subquery()
    return sa.union_all(
        sa.select(*score, line.c.created_at.label("begun_at")).where(~is_forked),
        sa.select(*(column for column in ranked.c if column is not ranked.c.place)).where(ranked.c.place == 1),
    ).subquery()
