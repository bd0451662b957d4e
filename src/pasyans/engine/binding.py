"""Encodes positions and moves for the engine, and loads it. NumPy and LLVM are imported only when it is needed."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from pasyans.core import notation
from pasyans.core.cards import RANK, SUITS, Card
from pasyans.core.errors import PasyansError
from pasyans.core.position import Position
from pasyans.core.registry import require_engine
from pasyans.engine import codes

if TYPE_CHECKING:
    from pasyans.engine.native import Engine

_CODE_OF_CARD = {card: 4 * rank + SUITS.index(card[1]) for card, rank in RANK.items()}
_CODE_OF_PILE = {notation.WASTE: codes.WASTE, notation.STOCK: codes.STOCK, notation.HOME: codes.HOME}
_PILES = {code: pile for pile, code in _CODE_OF_PILE.items()}
CARDS: dict[int, Card] = {0: ""} | {code: card for card, code in _CODE_OF_CARD.items()}


def warm_up(game: str, parts: Iterable[str], on_compile: Callable[[], object] = lambda: None) -> None:
    """Loads the parts' code and weights. Calls `on_compile` once, before the first that has to be compiled."""
    require_engine(game)
    once = cache(on_compile)
    try:
        from pasyans.engine import native

        for part in parts:
            native.load_part(game, part, once)
            if part in codes.PARTS_WITH_WEIGHTS:
                native.weights_of(game, part)
    except ImportError as error:
        raise PasyansError("no_solver", "solver_missing") from error


def new_engine(game: str, part: str, size: int = 0) -> "Engine":
    warm_up(game, [part])
    from pasyans.engine import native

    return native.Engine(game, part, size, native.weights_of(game, part) if part in codes.PARTS_WITH_WEIGHTS else None)


def checked_board(position: Position) -> bytes:
    """Compiled code checks no bounds, and a program may have put a position together by hand."""
    if not position.rules.is_possible(position):
        raise PasyansError("bad_position", "impossible_position")
    return board_of(position)


def board_of(position: Position) -> bytes:
    rules, columns = position.rules, position.columns
    spare = [()] * (codes.MAX_COLUMNS - len(columns))
    piles = [*(down + up for down, up in columns), *spare, position.waste, position.stock]
    options = bytes(rules.CHOICES[name].index(value) for name, value in rules.options.items())
    return b"".join(
        [
            options.ljust(codes.MAX_OPTIONS, b"\0"),
            bytes([position.redeals_left, *(len(down) for down, _ in columns), *map(len, spare + piles)]),
            bytes(_CODE_OF_CARD[card] for pile in piles for card in pile).ljust(codes.MAX_CARDS, b"\0"),
        ]
    )


@cache
def code_of(move: str) -> int:
    source, target, size = notation.parse_move(move)
    return _CODE_OF_PILE.get(source, source) | _CODE_OF_PILE.get(target, target) << 8 | size << 12


@cache
def move_of(code: int) -> str:
    source, target = code & 255, code >> 8 & 15
    return str(notation.Move(_PILES.get(source, source), _PILES.get(target, target), code >> 12))
