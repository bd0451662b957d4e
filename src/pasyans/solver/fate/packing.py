"""From a Finger of Fate position to the packed one, and from packed moves back to notation."""

import numpy as np

from pasyans.rules import notation
from pasyans.rules.cards import RANK, RANKS, SUITS, Card
from pasyans.rules.position import Position
from pasyans.solver.compiling import Packed
from pasyans.solver.cuts import SYMMETRY
from pasyans.solver.fate.estimate import look_ahead
from pasyans.solver.fate.moves import (
    CARDS,
    COLUMNS,
    DEAL,
    DEALS,
    FACE_DOWN,
    FLOOR,
    LAST_ROW,
    NO_FACE,
    STATE,
    TABLE,
    WHOLE_SUIT,
)
from pasyans.solver.game import HOME, has_all_cards, read_move

_STOCK_SIZES = (0, *range(LAST_ROW, DEALS * COLUMNS, COLUMNS))


def is_possible(position: Position) -> bool:
    if len(position.columns) != COLUMNS or len(position.stock) not in _STOCK_SIZES or position.waste:
        return False
    suits = [tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS]
    home = [card for suit in suits for king in position.foundations if king == suit[0] for card in suit]
    runs = (up[first:][:WHOLE_SUIT] for _, up in position.columns for first in range(len(up) - WHOLE_SUIT + 1))
    uncollected = position.rules.options["collect"] == "auto" and any(run in suits for run in runs)
    return has_all_cards(position, home) and not uncollected


def pack(position: Position, cuts: int) -> tuple[Packed, Packed]:
    table, state = np.zeros(1, TABLE)[0], np.zeros(1, STATE)[0]
    options = position.rules.options
    table["cuts"], table["suit_count"], table["empty_deal"] = cuts, options["suits"], options["empty_deal"]
    table["collect_by_hand"] = options["collect"] == "manual"
    faces = [NO_FACE] * CARDS

    def number(card: Card) -> int:
        first = 4 * (RANK[card] - 1)
        suit = SUITS.index(card[1]) % options["suits"]
        slot = next(slot for slot in range(first + suit, first + 4, options["suits"]) if faces[slot] == NO_FACE)
        faces[slot] = first + suit
        return slot

    for index, (down, up) in enumerate(position.columns):
        under = FLOOR
        for depth, card in enumerate(map(number, down + up)):
            state["under"][card] = under
            under = card + FACE_DOWN * (depth < len(down))
        state["top"][index] = under
        state["on_table"] += len(down + up)
    state["deals"] = deals = -(-len(position.stock) // COLUMNS)
    table["rows"] = FLOOR
    for index, card in enumerate(map(number, position.stock)):
        table["rows"][deals - index // COLUMNS, index % COLUMNS] = card
    table["face"] = NO_FACE
    table["face"][:CARDS] = faces
    table["face"][FACE_DOWN : FACE_DOWN + CARDS] = [face + FACE_DOWN for face in faces]
    table["suits"] = [
        sum(1 << card for card, face in enumerate(faces) if face != NO_FACE and face % 4 == suit) for suit in range(4)
    ]
    hashed = np.full((DEALS + 1, STATE.itemsize), 255, np.uint8)
    if cuts & SYMMETRY:
        hashed[:, CARDS : CARDS + COLUMNS][table["rows"] == FLOOR] = 0
    table["hashed"] = hashed.view(np.uint64)
    look_ahead(table, options["suits"])
    return table, state


def spell(_: Position, moves: list[int]) -> list[str]:
    return [str(_plain(*read_move(move))) for move in moves]


def _plain(source: int, target: int, size: int) -> notation.Move:
    if source == DEAL:
        return notation.DRAW
    return notation.Move(source, notation.HOME) if target == HOME else notation.Move(source, target, size)
