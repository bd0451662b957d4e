"""The game record: a deal and its moves, to and from the values of JSON."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from pasyans.core.cards import parse_card
from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.notation import parse_moves
from pasyans.core.position import Layout, Position, Rules
from pasyans.core.registry import parse_rules
from pasyans.core.shuffle import parse_number, random_number
from pasyans.core.spelling import fold_value, normalize_keys

FORMAT = 1
KEYS = ("format", "game", "rules", "number", "layout", "moves", "status", "meta")


@dataclass(frozen=True, slots=True)
class Record:
    """Made by `deal` or `from_json`, which check the cards. The moves are checked when a `History` replays them."""

    rules: Rules
    number: int | None
    layout: Layout
    moves: tuple[str, ...] = ()
    meta: Any = field(default=None, hash=False)

    @classmethod
    def deal(cls, rules: Rules, number: int | str | None = None) -> "Record":
        """A game with no moves yet; a random one if there is no number."""
        chosen = random_number() if number is None else parse_number(number)
        return cls(rules, chosen, rules.layout(chosen))

    @classmethod
    def from_json(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise PasyansError("bad_record", "not_a_record", value=quote(data))
        data = normalize_keys(data)
        written_in = data.get("format", FORMAT)
        if fold_value(written_in) != str(FORMAT):
            raise PasyansError("bad_record", "unknown_format", value=quote(written_in), known=FORMAT)
        for key in data:
            if key not in KEYS:
                raise unknown_name("bad_record", "unknown_key", key, KEYS)
        if "game" not in data:
            raise PasyansError("bad_record", "missing_key", key="game")
        rules = parse_rules(data["game"], data.get("rules", {}))
        number, layout = _parse_deal(rules, data.get("number"), data.get("layout"))
        return cls(rules, number, layout, parse_moves(data.get("moves", [])), deepcopy(data.get("meta")))

    def to_json(self) -> dict[str, Any]:
        data = {
            "format": FORMAT,
            "game": self.rules.game,
            "rules": self.rules.options,
            "number": None if self.number is None else str(self.number),
            "layout": {"columns": [list(cards) for cards in self.layout.columns], "stock": list(self.layout.stock)},
            "moves": list(self.moves),
            "meta": deepcopy(self.meta),
        }
        return {key: value for key, value in data.items() if value is not None}

    @property
    def opening(self) -> Position:
        return self.rules.opening(self.layout)


def deal(rules: Rules, number: int | str) -> Position:
    """The opening position of a numbered deal."""
    return rules.opening(rules.layout(parse_number(number)))


def _parse_deal(rules: Rules, written_number: object, written_layout: object) -> tuple[int | None, Layout]:
    if written_number is None:
        if written_layout is None:
            raise PasyansError("bad_record", "no_deal")
        return None, _parse_layout(rules, written_layout)
    number = parse_number(written_number)
    layout = rules.layout(number)
    if written_layout is not None and _parse_layout(rules, written_layout) != layout:
        raise PasyansError("bad_layout", "layout_is_another_deal", number=str(number))
    return number, layout


def _parse_layout(rules: Rules, data: object) -> Layout:
    if not isinstance(data, dict):
        raise PasyansError("bad_layout", "not_an_object", key="layout", value=quote(data))
    data = normalize_keys(data, "bad_layout")
    for key in data:
        if key not in Layout._fields:
            raise unknown_name("bad_layout", "unknown_key", key, Layout._fields)
    columns, stock = data.get("columns"), data.get("stock")
    model = rules.layout(1)
    if not (
        _is_list(columns, len(model.columns))
        and all(_is_list(column, len(cards)) for column, cards in zip(columns, model.columns, strict=True))
        and _is_list(stock, len(model.stock))
    ):
        sizes = ", ".join(str(len(cards)) for cards in model.columns)
        raise PasyansError("bad_layout", "layout_shape", columns=sizes, stock=len(model.stock))
    layout = Layout(tuple(tuple(map(parse_card, column)) for column in columns), tuple(map(parse_card, stock)))
    given, wanted = Counter(layout.cards), Counter(model.cards)
    if given != wanted:
        extra, missing = (" ".join(sorted(cards)) for cards in (given - wanted, wanted - given))
        raise PasyansError("bad_layout", "layout_cards", extra=extra, missing=missing)
    return layout


def _is_list(value: object, size: int) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and len(value) == size
