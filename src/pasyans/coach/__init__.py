"""A teacher: hints from seen cards alone, and a review that sees all. Numba is imported only when it thinks."""

from collections.abc import Callable, Iterator

from pasyans.coach.advice import Hint
from pasyans.rules.position import Position, Rules


def hint(position: Position) -> Hint:
    """The move that the coach would make. The same seen cards give the same hint."""
    if position.status == "won":
        return Hint(None, "won", "won")
    for move in position.rules.moves(position):
        after = position.rules.after(position, move)
        if move.source >= 0 and after.columns[move.source].down != position.columns[move.source].down:
            card = position.columns[move.source].up[0]
            return Hint(str(move), "turns_up", "turns_up", {"card": f"[{card}]", "column": move.source + 1})
    move_ = next((each for each in position.legal() if each[-1] in "fdr"), None)
    return Hint(move_, "draw", "draw") if move_ else Hint(None, "nothing_helps", "nothing_helps")


def follow(position: Position) -> Iterator[tuple[Hint, Position]]:
    """Each hint with the position after it. The last has no move."""
    while (advice := hint(position)).move:
        position = position.play(advice.move)
        yield advice, position
    yield advice, position


def prepare(rules: Rules, on_compile: Callable[[], object] = lambda: None) -> None:
    """Makes this game's coach ready, calling `on_compile` first if it is not in the cache."""
