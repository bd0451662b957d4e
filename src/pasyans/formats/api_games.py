"""Games that programs play through the public routes: a record as a document, and a move, undo or redo in one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from pasyans.core.errors import PasyansError
from pasyans.core.limits import MAX_MOVES, too_many_moves
from pasyans.core.notation import canonical_move
from pasyans.core.position import Position
from pasyans.core.record import Record
from pasyans.formats.document import LATEST, Document, Line, Stamp, Win, deal_keys, deal_of
from pasyans.formats.merge import covers, current_line, includes, join_steps, kept_lines, open_lines, version_of
from pasyans.formats.position_cache import UNLIMITED, Budget, Deal, OverBudgetError, position_after

_SHORT_SEARCH = 100  # Positions.


@dataclass(frozen=True, slots=True)
class Step:
    kind: Literal["move", "undo", "redo"]
    version: int
    move: str = ""
    request_id: str | None = None
    elapsed_ms: int = 0  # Time at the table since the step before.
    joined: bool = False  # The move belongs with the one before.

    @property
    def action(self) -> str:
        try:
            return canonical_move(self.move) if self.kind == "move" else self.kind
        except PasyansError:  # It is refused when it is played, with its place in the game.
            return repr(self.move)


class GameState(NamedTuple):
    """A game at the cursor of its current line."""

    document: Document
    line: Line
    view: dict[str, Any]  # With `futile`.

    @property
    def version(self) -> int:
        return version_of(self.document)

    @property
    def elapsed_ms(self) -> int:
        """The first win along the line stops the clock."""
        wins = (line for line in self.document["lines"] if line["won"] and includes(self.line["steps"], line["steps"]))
        return next(wins, self.line)["elapsed_ms"]


def state_of(game: Document, budget: Budget = UNLIMITED) -> GameState:
    return GameState(game, current_line(game), _view_of(position_of(game, budget), budget))


def position_of(game: Document, budget: Budget = UNLIMITED) -> Position:
    line = current_line(game)
    return position_after(deal_of(game), line["moves"].split()[: line["cursor"]], budget)


def is_dead_end(position: Position) -> bool:
    return _shows_dead_end(_view_of(position, UNLIMITED))


def _shows_dead_end(view: dict[str, Any]) -> bool:
    return bool(view["status"] == "lost" or view["stuck"] or view["futile"])


def _view_of(position: Position, budget: Budget) -> dict[str, Any]:
    stuck = position.stuck if budget is UNLIMITED else position.rules.stuck_within(position, _SHORT_SEARCH)
    if stuck is None:
        raise OverBudgetError
    return position.view(stuck=stuck) | {"futile": position.rules.is_futile(position)}


def new_game(game_id: str, record: Record, stamp: Stamp, budget: Budget = UNLIMITED) -> GameState:
    keys, count = deal_keys(record), len(record.moves)
    position = position_after(Deal(game_id, record.rules, keys["number"], keys["layout"]), record.moves, budget)
    view = _view_of(position, budget)
    line = Line(
        steps={"0": 1},
        moves=" ".join(record.moves),
        cursor=count,
        joined=[],
        undos=0,
        elapsed_ms=0,
        **stamp,
        dead_end=count if _shows_dead_end(view) else None,
        won=_win(count) if view["status"] == "won" else None,
    )
    origin = "import" if count or record.number is None else "deal"
    facts = {"origin": origin, "fork_of": None, "created_at": stamp["at"], "began": stamp if count else None}
    return GameState(cast(Document, {"id": game_id, **keys, **facts, "help": {}, "lines": [line]}), line, view)


def after_step(
    game: Document, step: Step, stamp: Stamp, writers: Iterable[str], budget: Budget = UNLIMITED
) -> GameState:
    """`writers` are names that nobody else uses. The step takes the first whose last step is in its line."""
    line, lines = current_line(game), game["lines"]
    moves, cursor, joined, dead_end = line["moves"].split(), line["cursor"], line["joined"], line["dead_end"]
    if step.kind == "move":
        moves = [*moves[:cursor], _next_move(step.move, cursor)]
        # The marks of undone moves go with those moves.
        joined = [index for index in joined if index < cursor] + [cursor] * (step.joined and cursor > 0)
        dead_end = dead_end if dead_end is not None and dead_end <= cursor else None
    elif cursor == (0 if step.kind == "undo" else len(moves)):
        raise PasyansError(f"nothing_to_{step.kind}", f"nothing_to_{step.kind}")
    cursor += -1 if step.kind == "undo" else 1
    view = _view_of(position_after(deal_of(game), moves[:cursor], budget), budget)
    if (dead_end is None or dead_end > cursor) and _shows_dead_end(view):
        dead_end = cursor

    steps = known = line["steps"]
    if len(lines) > 1:
        steps = join_steps(other["steps"] for other in lines if covers(line, other))
        known = join_steps(other["steps"] for other in lines)
    writer = next(name for name in writers if steps.get(name) == known.get(name))
    text = " ".join(moves)
    # A move into the beginning of a longer line takes the rest as undone moves, or that line would be the current one.
    rivals = [other for other in open_lines(game) if not includes(steps, other["steps"])] if len(lines) > 1 else []
    longer = [other["moves"] for other in rivals if other["moves"].startswith(f"{text} ")]
    text = max([text, *longer], key=len)
    is_new_win = view["status"] == "won" and not any(other["won"] and other["moves"] == text for other in lines)
    stamp = Stamp(at=stamp["at"], order=min(LATEST, max(stamp["order"], *(other["order"] + 1 for other in lines))))
    made = Line(
        steps=steps | {writer: steps.get(writer, 0) + 1},
        moves=text,
        cursor=cursor,
        joined=joined,
        undos=min(LATEST, line["undos"] + (step.kind == "undo")),
        elapsed_ms=min(LATEST, line["elapsed_ms"] + step.elapsed_ms),
        **stamp,
        dead_end=dead_end,
        won=_win(cursor) if is_new_win else None,
    )
    return GameState({**game, "began": game["began"] or stamp, "lines": kept_lines([*lines, made])}, made, view)


def _next_move(written: str, cursor: int) -> str:
    if cursor >= MAX_MOVES:
        raise too_many_moves()
    try:
        return canonical_move(written)
    except PasyansError as error:
        raise error.at_move(cursor + 1) from None


def _win(move_count: int) -> Win:
    return Win(day=None, move_count=move_count, replayable=True)
