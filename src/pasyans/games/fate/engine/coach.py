"""Finger of Fate for the planner. A sight has a bit for each unseen card."""

from pasyans.engine.board import NO_MOVE, pack_move, shown_at, start_of, unpack_move
from pasyans.engine.coach.outlook import Habits, Outlook, register
from pasyans.engine.codes import COLLECTS, FILLS_GAP, HOME, JOINS_SUIT, STOCK, WASTE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.machine import signed
from pasyans.games.fate.engine.coach_facts import FACTS, MOST_MERIT, tell
from pasyans.games.fate.engine.moves import (
    CARD_BITS,
    COLUMNS,
    DEAL,
    FACE_DOWN,
    FLOOR,
    LAST_ROW,
    WHOLE_SUIT,
    continues_run,
    head_of,
    list_moves,
    make_move,
    run_length,
)
from pasyans.games.fate.engine.solver import GAME

_LAST_ROW_BITS = (1 << LAST_ROW) - 1


@inner
def look(table: Packed, state: Packed, sight: int) -> int:
    unseen = 0
    for column in range(COLUMNS):
        card = signed(state.top[column])
        while card != FLOOR:
            under = signed(state.under[card])
            card = under & CARD_BITS
            unseen |= (under >= FACE_DOWN) << card
        for row in range(1, state.deals + 1):
            unseen |= 1 << signed(table.rows[row, column])
    return unseen & ~(1 << FLOOR)


@inner
def is_turning(table: Packed, state: Packed, sight: int) -> bool:
    tops = 0
    for column in range(COLUMNS):
        tops |= 1 << signed(state.top[column])
    return tops & sight != 0


@inner
def awaits_cards(table: Packed, state: Packed, sight: int) -> bool:
    return bool(state.deals)


@inner
def may_draw(table: Packed, state: Packed) -> bool:
    full = True
    for column in range(COLUMNS):
        full &= state.top[column] != FLOOR
    return full or table.empty_deal or state.on_table < COLUMNS


@inner
def draw(table: Packed, state: Packed) -> None:
    make_move(table, state, DEAL)


@inner
def seen_moves(table: Packed, state: Packed, sight: int, moves: Packed) -> int:
    """Leaves out what is seldom of use and would crowd the search: runs broken to no end, and a choice of gaps."""
    gaps = count = 0
    for column in range(COLUMNS):
        gaps |= (state.top[column] == FLOOR) << column
    must_fill = state.deals > 0 and not table.empty_deal
    for index in range(list_moves(table, state, moves, True)):
        source, target, size = unpack_move(moves[index])
        if source == DEAL or target == HOME:
            continue
        head = head_of(state, source, size)
        if gaps >> target & 1:
            like = _like_columns(state, target)
            if gaps & like & (1 << target) - 1 or (state.under[head] == FLOOR and like >> source & 1):
                continue
            excused = must_fill
        else:
            excused = table.face[state.top[target]] == table.face[head] + 4
        if excused or not continues_run(table, state, head):
            moves[count], count = moves[index], count + 1
    return count


@inner
def _like_columns(state: Packed, column: int) -> int:
    """A bit for each column that the next deal treats as it does this one."""
    if state.deals != 1:
        return -1
    return _LAST_ROW_BITS if column < LAST_ROW else ~_LAST_ROW_BITS


@inner
def sure_move(table: Packed, state: Packed) -> int:
    for column in range(COLUMNS if table.collect_by_hand else 0):
        if state.top[column] < 4 and run_length(table, state, column) == WHOLE_SUIT:
            return pack_move(column, HOME, WHOLE_SUIT)
    return NO_MOVE


@outer
def effects_of(table: Packed, before: Packed, move: int, after: Packed) -> int:
    source, target, size = unpack_move(move)
    card, uncovered = shown_at(before, source, size - 1), shown_at(before, source, size)
    host, on_table = shown_at(before, target, signed(0)), start_of(before, signed(WASTE))
    gap_bars_the_deal = before.sizes[STOCK] > 0 and not table.empty_deal and on_table >= COLUMNS
    return (
        (start_of(after, signed(WASTE)) < on_table) << COLLECTS
        | (gap_bars_the_deal and target != HOME and not host and uncovered > 0) << FILLS_GAP
        | (host == card + 4 and uncovered != card + 4) << JOINS_SUIT
    )


OUTLOOK = register(
    GAME,
    Outlook(
        Habits(budget=20_000, patience=10, toll=2, thrift=4),
        FACTS,
        MOST_MERIT,
        look,
        is_turning,
        awaits_cards,
        may_draw,
        draw,
        seen_moves,
        sure_move,
        tell,
        effects_of,
    ),
)
