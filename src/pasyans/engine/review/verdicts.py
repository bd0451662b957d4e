"""What searches have found, for the questions that follow one another in a game.

A winnable position keeps the first move of its shortest known line, so whoever asks after every move never goes round
in a circle.
"""

import numpy as np

from pasyans.engine.board import BOARD, hash_of, is_cleared, pack_move, unpack_move
from pasyans.engine.codes import MOST_COLUMNS, MOST_NUMBERS, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.game import Game, is_dealt_to, play_on_board
from pasyans.engine.lines import LEGAL, list_legal
from pasyans.engine.machine import signed
from pasyans.engine.memory import clear, copy, record
from pasyans.engine.solver.seen import find, is_too_full

_SLOTS = 1 << 17
_KEPT = 20_000  # Positions, between questions: about 70 lines of Harp.
_LOST = -1  # In place of a length.


def verdicts_for(game: Game) -> np.dtype[np.void]:
    return record(
        count="i8",
        keys=("u8", _SLOTS),
        moves=("i4", _SLOTS),
        lengths=("i4", _SLOTS),
        # Scratch.
        table=game.table,
        state=game.state,
        legal=LEGAL,
        board=BOARD,
        line=("i8", MOST_NUMBERS),
        path=("u8", MOST_NUMBERS),
    )


@outer
def make_room(verdicts: Packed) -> None:
    """For between questions, as an answer under way counts on what it has found."""
    if verdicts.count > _KEPT:
        verdicts.count = 0
        clear(verdicts.keys)


@outer
def known(verdicts: Packed, key: Packed) -> int:
    slot = find(verdicts.keys, key)
    return UNKNOWN if not verdicts.keys[slot] else UNWINNABLE if verdicts.lengths[slot] == _LOST else WINNABLE


@outer
def recall(verdicts: Packed, board: Packed) -> int:
    """With no search, but a look one move ahead: a player often steps off a line in a way that can be mended."""
    key = hash_of(board)
    if known(verdicts, key) != UNKNOWN:
        return known(verdicts, key)
    line, shortest = verdicts.line[:], 0 if is_cleared(board) else MOST_NUMBERS
    for move in verdicts.legal.moves[: count_legal(verdicts, board)]:
        then = key_after(verdicts, board, signed(move))
        if known(verdicts, then) == WINNABLE and verdicts.lengths[find(verdicts.keys, then)] + 1 < shortest:
            line[0], shortest = move, verdicts.lengths[find(verdicts.keys, then)] + 1
    if not shortest:
        learn(verdicts, board, signed(WINNABLE), line[:0])
    elif shortest < MOST_NUMBERS and _only_swaps_columns(verdicts.table, board, line[0]):
        key_after(verdicts, board, line[0])
        rest = line[1 : 1 + write_line(verdicts, verdicts.board, line[1:])]
        _undo_the_swap(line[0], rest)
        learn(verdicts, board, signed(WINNABLE), rest)
    elif shortest < MOST_NUMBERS and not is_too_full(verdicts.keys, verdicts.count):
        _keep(verdicts, key, line[0], shortest)
    return known(verdicts, key)


@outer
def learn(verdicts: Packed, board: Packed, verdict: int, line: Packed) -> None:
    if verdict == UNKNOWN or is_too_full(verdicts.keys, verdicts.count + len(line)):
        return
    copy(verdicts.board, board)
    for place, move in enumerate(line):
        verdicts.path[place] = hash_of(verdicts.board)
        play_on_board(verdicts.table, verdicts.board, move)
    length = _keep(verdicts, hash_of(verdicts.board), signed(0), 0 if verdict == WINNABLE else _LOST)
    for place in range(len(line) - 1, -1, -1):
        length = _keep(verdicts, verdicts.path[place], line[place], length + 1)


@outer
def write_line(verdicts: Packed, board: Packed, line: Packed) -> int:
    """Of a position that is known to be winnable. Returns the length."""
    copy(verdicts.board, board)
    length = 0
    while not is_cleared(verdicts.board) and length < len(line):
        line[length] = verdicts.moves[find(verdicts.keys, hash_of(verdicts.board))]
        play_on_board(verdicts.table, verdicts.board, line[length])
        length += 1
    return length


@outer
def count_legal(verdicts: Packed, board: Packed) -> int:
    """The moves are left in `verdicts.legal`."""
    return list_legal(verdicts.table, verdicts.state, board, verdicts.legal)


@outer
def key_after(verdicts: Packed, board: Packed, move: int) -> Packed:
    """The position itself is left in `verdicts.board`."""
    copy(verdicts.board, board)
    play_on_board(verdicts.table, verdicts.board, move)
    return hash_of(verdicts.board)


@outer
def _keep(verdicts: Packed, key: Packed, move: int, length: int) -> int:
    """Returns the length of the shortest line that is now known."""
    slot = find(verdicts.keys, key)
    if not verdicts.keys[slot] or length <= verdicts.lengths[slot]:
        verdicts.count += not verdicts.keys[slot]
        verdicts.keys[slot], verdicts.moves[slot], verdicts.lengths[slot] = key, move, length
    return signed(verdicts.lengths[slot])


@inner
def _only_swaps_columns(table: Packed, board: Packed, move: int) -> bool:
    """A whole column goes to a gap, and no row is still to be dealt that would tell the two apart."""
    source, target, size = unpack_move(move)
    if max(source, target) >= MOST_COLUMNS or is_dealt_to(table, board, signed(0)):
        return False
    return size == board.sizes[source] and not board.sizes[target]


@inner
def _undo_the_swap(swap: int, line: Packed) -> None:
    """The same win with the column left where it is, as its move would be no lesson to anyone."""
    one, other, _ = unpack_move(swap)
    for place, move in enumerate(line):
        source, target, size = unpack_move(move)
        source = other if source == one else one if source == other else source
        target = other if target == one else one if target == other else target
        line[place] = pack_move(source, target, size)
