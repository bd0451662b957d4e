"""A position, and the base class of a game's rules."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from pasyans.core.cards import FACE_DOWN, Card, Cards
from pasyans.core.errors import IllegalMoveError, PasyansError, quote
from pasyans.core.notation import Move, move_text, parse_move
from pasyans.core.spelling import fold_value

Status: TypeAlias = Literal["playing", "won", "lost"]

_STUCK_SEARCH_LIMIT = 2000  # Positions.


class Layout(NamedTuple):
    """The cards as dealt: each column deepest card first, the stock first-drawn first."""

    columns: tuple[Cards, ...]
    stock: Cards

    @property
    def cards(self) -> Cards:
        return sum(self.columns, ()) + self.stock


class Column(NamedTuple):
    """Face-down cards, then face-up ones, each deepest first. `up` is empty only in an empty column."""

    down: Cards
    up: Cards

    def plus(self, cards: Cards) -> "Column":
        return Column(self.down, self.up + cards)

    def minus(self, size: int) -> "Column":
        if size < len(self.up):
            return Column(self.down, self.up[:-size])
        return Column(self.down[:-1], self.down[-1:])


@dataclass(frozen=True, slots=True)
class Rules(ABC):
    """A game with its options chosen. A game is a subclass, with a field for each option.

    Programs call the methods of `Position`, which calls these.
    """

    game: ClassVar[str]  # Its name in commands, records and addresses.
    CHOICES: ClassVar[Mapping[str, tuple[object, ...]]]  # The values of each option, the default first.

    def __post_init__(self) -> None:
        for option, value in self.options.items():
            choices = self.CHOICES[option]
            # The type counts, because True == 1.
            if type(value) is type(choices[0]) and value in choices:
                continue
            matching = {fold_value(choice): choice for choice in choices}.get(fold_value(value))
            if matching is None:
                known = ", ".join(map(quote, choices))
                raise PasyansError("bad_rules", "option_value", option=option, value=quote(value), known=known)
            object.__setattr__(self, option, matching)

    @classmethod
    def variants(cls) -> list[Self]:
        """Every choice of options, the default first."""
        return [cls(**dict(zip(cls.CHOICES, values, strict=True))) for values in product(*cls.CHOICES.values())]

    @property
    def options(self) -> dict[str, Any]:
        return {option: getattr(self, option) for option in self.CHOICES}

    @property
    def is_default(self) -> bool:
        return self == type(self)()

    @abstractmethod
    def layout(self, number: int) -> Layout: ...

    @abstractmethod
    def opening(self, layout: Layout) -> "Position": ...

    @abstractmethod
    def moves(self, position: "Position") -> Iterator[Move]:
        """Every legal move, once."""

    @abstractmethod
    def broken_rule(self, position: "Position", move: Move) -> str | None:
        """The code of the rule that forbids the move, if one does."""

    @abstractmethod
    def after(self, position: "Position", move: Move) -> "Position":
        """Makes a move that is known to be legal."""

    @abstractmethod
    def cards_home(self, position: "Position") -> int: ...

    @abstractmethod
    def is_possible(self, position: "Position") -> bool:
        """Whether a position has a shape that play could give it."""

    @abstractmethod
    def stuck_within(self, position: "Position", limit: int) -> bool | None:
        """Whether no series of moves turns up a card or sends one home. None if `limit` positions cannot tell."""

    def is_futile(self, position: "Position") -> bool:
        """Whether the stock can still be played, but the cards seen so far prove that it cannot help."""
        return False

    def extra_counts(self, position: "Position") -> dict[str, int]:
        """What a printed table counts besides the stock and the cards home. Each key has the text `cli.KEY`."""
        return {}


@dataclass(frozen=True, slots=True)
class Position:
    """The whole table, hidden cards too. It never changes: `play` returns the next one."""

    rules: Rules
    columns: tuple[Column, ...]
    stock: Cards  # First-drawn first.
    waste: Cards = ()  # Top card last.
    foundations: tuple[Card | None, ...] = ()
    redeals_left: int = 0

    def legal(self) -> list[str]:
        return list(map(move_text, self.rules.moves(self)))

    def play(self, move: str) -> "Position":
        parsed = parse_move(move)
        if rule := self.rules.broken_rule(self, parsed):
            raise IllegalMoveError(rule, self.rules.game)
        return self.rules.after(self, parsed)

    @property
    def home(self) -> int:
        return self.rules.cards_home(self)

    @property
    def status(self) -> Status:
        if not (self.stock or self.waste or any(column.up for column in self.columns)):
            return "won"
        return "playing" if any(self.rules.moves(self)) else "lost"

    @property
    def stuck(self) -> bool:
        return is_stuck(self)

    def view(self, *, stuck: bool | None = None) -> dict[str, Any]:
        """What a player may see, ready for JSON. A caller who already knows `stuck` can pass it, to save a search."""
        return {
            "status": self.status,
            "stuck": self.stuck if stuck is None else stuck,
            "columns": [[FACE_DOWN] * len(down) + list(up) for down, up in self.columns],
            "stock": len(self.stock),
            "waste": self.waste[-1] if self.waste else None,
            "waste_size": len(self.waste),
            "foundations": list(self.foundations),
            "home": self.home,
            "redeals_left": self.redeals_left,
            "legal": self.legal(),
        }


@lru_cache(maxsize=64)  # Opening a game asks about one position several times.
def is_stuck(position: Position) -> bool:
    """A game that the search cannot decide is not called stuck."""
    return bool(position.rules.stuck_within(position, _STUCK_SEARCH_LIMIT))


def opening_columns(layout: Layout) -> tuple[Column, ...]:
    return tuple(Column(cards[:-1], cards[-1:]) for cards in layout.columns)


def has_all_cards(position: Position, home: list[Card]) -> bool:
    """Whether the table and these cards make up the game's decks, with no column's last card face down."""
    cards = [*home, *position.stock, *position.waste, *(card for down, up in position.columns for card in down + up)]
    return Counter(cards) == _decks(position.rules) and all(up or not down for down, up in position.columns)


@cache
def _decks(rules: Rules) -> Counter[Card]:
    return Counter(rules.layout(1).cards)


def broken_column_rule(position: Position, move: Move) -> str | None:
    """What every game asks of a move: that its columns exist, and that the cards taken from one are there, face up."""
    if max(move.source, move.target) >= len(position.columns):
        return "no_such_column"
    if move.source < 0:
        return None
    down, up = position.columns[move.source]
    if not up:
        return "empty_column"
    if move.size > len(up):
        return "face_down" if move.size <= len(down) + len(up) else "too_few_cards"
    return "same_column" if move.source == move.target else None
