"""A practice exercise, and the JSON file in which a game ships them to the page.

The file has a list for each level, easiest first, of rows such as

    "turn_up|10017|3-5 4-2|ab:cd,:e,:,…|fgh|ij|A--B----|3"

They give the goal, the deal's number, a shortest solution, and the position: the columns (face down, a colon, face up),
the stock, the waste, the top of each foundation or "-", and the redeals left. A pile ends with its top card.
A card is one letter, which halves the file: A to Z and then a to z stand for AC AD AH AS 2C … KS.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from pasyans.core.cards import RANK, Card, Cards
from pasyans.core.position import Column, Position, Rules
from pasyans.core.registry import folder_of

_CARDS = dict(zip(ascii_uppercase + ascii_lowercase, RANK, strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()} | {None: "-"}


class Exercise(NamedTuple):
    goal: str
    number: int
    solution: tuple[str, ...]
    start: Position


def exercises_file(game: str) -> Path:
    return folder_of(game) / "exercises" / "exercises.json"


def write_exercises(file: Path, levels: Mapping[str, Sequence[Exercise]]) -> None:
    rows = {level: list(map(_to_row, exercises)) for level, exercises in levels.items()}
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(json.dumps(rows, indent=2).encode() + b"\n")


def read_exercises(file: Path, rules: Rules) -> dict[str, list[Exercise]]:
    return {level: [_from_row(row, rules) for row in rows] for level, rows in json.loads(file.read_bytes()).items()}


def _to_row(exercise: Exercise) -> str:
    goal, number, solution, start = exercise
    columns = ",".join(f"{_letters(down)}:{_letters(up)}" for down, up in start.columns)
    piles = map(_letters, (start.stock[::-1], start.waste, start.foundations))
    return "|".join([goal, str(number), " ".join(solution), columns, *piles, str(start.redeals_left)])


def _from_row(row: str, rules: Rules) -> Exercise:
    goal, number, solution, written_columns, stock, waste, foundations, redeals_left = row.split("|")
    columns = tuple(Column(*map(_cards, column.split(":"))) for column in written_columns.split(","))
    tops = tuple(map(_CARDS.get, foundations))
    start = Position(rules, columns, _cards(stock)[::-1], _cards(waste), tops, int(redeals_left))
    return Exercise(goal, int(number), tuple(solution.split()), start)


def _letters(cards: Iterable[Card | None]) -> str:
    return "".join(_LETTERS[card] for card in cards)


def _cards(letters: str) -> Cards:
    return tuple(_CARDS[letter] for letter in letters)
