"""The verdicts that searches have found, kept for later questions about the same game.

A winnable position keeps the first move of its shortest known line. Following these moves shortens the line each time,
so a player who asks after every move never repeats a position.
"""

import numpy as np

from pasyans.engine.board import BOARD, hash_board, is_cleared, pack_move, unpack_move
from pasyans.engine.codes import MAX_COLUMNS, MAX_NUMBERS, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.game_hooks import GameHooks, deals_a_row, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import clear, copy, record
from pasyans.engine.player_moves import LEGAL_MOVES, list_legal_moves
from pasyans.engine.transposition import find_slot, is_too_full

_SLOTS = 1 << 17
_MAX_KEPT = 20_000  # Positions, between questions: about 70 long lines.
_LOST = -1  # In place of a length.


def cache_layout(hooks: GameHooks) -> np.dtype[np.void]:
    return record(
        count="i8",
        keys=("u8", _SLOTS),
        moves=("i4", _SLOTS),
        lengths=("i4", _SLOTS),
        # Scratch.
        context=hooks.context,
        state=hooks.state,
        legal=LEGAL_MOVES,
        board=BOARD,
        line=("i8", MAX_NUMBERS),
        path=("u8", MAX_NUMBERS),
    )


@compiled
def clear_if_full(cache: Packed) -> None:
    """Only between questions, since an answer under way relies on what it has stored."""
    if cache.count > _MAX_KEPT:
        cache.count = 0
        clear(cache.keys)


@compiled
def cached_verdict(cache: Packed, key: Packed) -> int:
    slot = find_slot(cache.keys, key)
    return UNKNOWN if not cache.keys[slot] else UNWINNABLE if cache.lengths[slot] == _LOST else WINNABLE


@compiled
def infer_verdict(cache: Packed, board: Packed) -> int:
    """Looks the board up, and one move ahead too: a player who leaves a winning line can often return to it."""
    key = hash_board(board)
    if cached_verdict(cache, key) != UNKNOWN:
        return cached_verdict(cache, key)
    line, shortest = cache.line[:], 0 if is_cleared(board) else MAX_NUMBERS
    for move in cache.legal.moves[: list_moves_of(cache, board)]:
        slot = find_slot(cache.keys, key_after(cache, board, signed(move)))
        if cache.keys[slot] and cache.lengths[slot] != _LOST and cache.lengths[slot] + 1 < shortest:
            line[0], shortest = move, cache.lengths[slot] + 1
    if not shortest:
        store_verdict(cache, board, signed(WINNABLE), line[:0])
    elif shortest < MAX_NUMBERS and _only_swaps_columns(cache.context, board, line[0]):
        key_after(cache, board, line[0])
        rest = line[1 : 1 + write_line(cache, cache.board, line[1:])]
        _undo_the_swap(line[0], rest)
        store_verdict(cache, board, signed(WINNABLE), rest)
    elif shortest < MAX_NUMBERS and not is_too_full(cache.keys, cache.count):
        _store(cache, key, line[0], shortest)
    return cached_verdict(cache, key)


@compiled
def store_verdict(cache: Packed, board: Packed, verdict: int, line: Packed) -> None:
    if verdict == UNKNOWN or is_too_full(cache.keys, cache.count + len(line)):
        return
    copy(cache.board, board)
    for place, move in enumerate(line):
        cache.path[place] = hash_board(cache.board)
        game.play_on_board(cache.context, cache.board, move)
    length = _store(cache, hash_board(cache.board), signed(0), 0 if verdict == WINNABLE else _LOST)
    for place in range(len(line) - 1, -1, -1):
        length = _store(cache, cache.path[place], line[place], length + 1)


@compiled
def write_line(cache: Packed, board: Packed, line: Packed) -> int:
    """Writes the line that wins from a board known to be winnable, and returns its length."""
    copy(cache.board, board)
    length = 0
    while not is_cleared(cache.board) and length < len(line):
        line[length] = cache.moves[find_slot(cache.keys, hash_board(cache.board))]
        game.play_on_board(cache.context, cache.board, line[length])
        length += 1
    return length


@compiled
def list_moves_of(cache: Packed, board: Packed) -> int:
    """Fills `cache.legal.moves`, and returns the count."""
    return list_legal_moves(cache.context, cache.state, board, cache.legal)


@compiled
def key_after(cache: Packed, board: Packed, move: int) -> Packed:
    """The hash of the board after the move. That board is left in `cache.board`."""
    copy(cache.board, board)
    game.play_on_board(cache.context, cache.board, move)
    return hash_board(cache.board)


@compiled
def _store(cache: Packed, key: Packed, move: int, length: int) -> int:
    """Returns the length of the shortest line that is now known."""
    slot = find_slot(cache.keys, key)
    if not cache.keys[slot] or length <= cache.lengths[slot]:
        cache.count += not cache.keys[slot]
        cache.keys[slot], cache.moves[slot], cache.lengths[slot] = key, move, length
    return signed(cache.lengths[slot])


@inlined
def _only_swaps_columns(context: Packed, board: Packed, move: int) -> bool:
    """A whole column goes to a gap, and no row is still to be dealt that would tell the two apart."""
    source, target, size = unpack_move(move)
    if max(source, target) >= MAX_COLUMNS or deals_a_row(context, board):
        return False
    return size == board.sizes[source] and not board.sizes[target]


@inlined
def _undo_the_swap(swap: int, line: Packed) -> None:
    """Rewrites the line for the column left where it is, since moving it would teach the player nothing."""
    one, other, _ = unpack_move(swap)
    for place, move in enumerate(line):
        source, target, size = unpack_move(move)
        source = other if source == one else one if source == other else source
        target = other if target == one else one if target == other else target
        line[place] = pack_move(source, target, size)
