"""From a Finger of Fate position to the packed one, and from packed moves back to notation."""

import numpy as np

from pasyans.rules import notation
from pasyans.rules.cards import RANK, SUITS, Card
from pasyans.rules.position import Position
from pasyans.solver.compiling import Packed
from pasyans.solver.fate.estimate import GONE, OFF_TABLE
from pasyans.solver.fate.moves import CARDS, COLUMNS, DEAL, DEALS, FACE_DOWN, FLOOR, STATE, TABLE
from pasyans.solver.game import HOME, read_move

_NO_FACE = 128


def pack(position: Position, cuts: int) -> tuple[Packed, Packed]:
    table, state = np.zeros(1, TABLE)[0], np.zeros(1, STATE)[0]
    options = position.rules.options
    table["cuts"], table["empty_deal"] = cuts, options["empty_deal"]
    table["collect_by_hand"] = options["collect"] == "manual"
    faces = [_NO_FACE] * CARDS

    def number(card: Card) -> int:
        first = 4 * (RANK[card] - 1)
        suit = SUITS.index(card[1]) % options["suits"]
        slot = next(slot for slot in range(first + suit, first + 4, options["suits"]) if faces[slot] == _NO_FACE)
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
    table["rows"], table["stock_places"] = FLOOR, GONE
    for index, card in enumerate(map(number, position.stock)):
        row = deals - index // COLUMNS
        table["rows"][row, index % COLUMNS] = card
        table["stock_places"][row:, card] = range(OFF_TABLE, OFF_TABLE + DEALS + 1 - row)
    for row, cards in enumerate(table["rows"].tolist()):
        dealt = [faces[card] for card in cards if card != FLOOR]
        table["escapes"][row] = 2
        table["escapes"][row, : len(dealt)] = [_escape(face, dealt) for face in dealt]
    table["face"] = _NO_FACE
    table["face"][:CARDS] = faces
    table["face"][FACE_DOWN : FACE_DOWN + CARDS] = [face + FACE_DOWN for face in faces]
    return table, state


def _escape(face: int, row: list[int]) -> int:
    return (face + 4 in row) + any(host >> 2 == (face >> 2) + 1 for host in row)


def spell(_: Position, moves: list[int]) -> list[str]:
    return [str(_plain(*read_move(move))) for move in moves]


def _plain(source: int, target: int, size: int) -> notation.Move:
    if source == DEAL:
        return notation.DRAW
    return notation.Move(source, notation.HOME) if target == HOME else notation.Move(source, target, size)
