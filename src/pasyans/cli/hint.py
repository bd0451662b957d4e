"""`pasyans hint`: the coach's move for each record, or all its moves to the end."""

import sys
from collections.abc import Iterable
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from pasyans import coach
from pasyans.cli.output import LANGUAGE, compile_notice, print_json
from pasyans.cli.table import draw
from pasyans.coach.advice import Hint
from pasyans.core.cards import SUIT_SIGNS, SUITS
from pasyans.core.history import History

_MOVE_WIDTH = 7
_PLAIN_SUITS = str.maketrans(SUIT_SIGNS, SUITS)


def show_hints(histories: Iterable[History], *, to_the_end: bool, as_json: bool) -> None:
    for history in histories:
        coach.prepare(history.line.rules, compile_notice("cli.compiling_coach", history.line.rules))
        (_play_to_the_end if to_the_end else _show_one)(history, as_json)
        sys.stdout.flush()


def _show_one(history: History, as_json: bool) -> None:
    advice = coach.hint(history.position)
    if as_json:
        print_json(advice.to_json())
    else:
        draw(history)
        _print_hint(advice)
        print()


def _play_to_the_end(history: History, as_json: bool) -> None:
    moves = history.record.moves
    for advice, _ in coach.follow(history.position):
        moves += (advice.move,) if advice.move else ()
        if not as_json:
            _print_hint(advice)
    played = History.replay(replace(history.record, moves=moves))
    if as_json:
        print_json(played.record.to_json() | {"status": played.position.status})
    else:
        print()
        draw(played)


def _print_hint(advice: Hint) -> None:
    console = Console(highlight=False, soft_wrap=True)
    sentence = advice.text(LANGUAGE)
    if not console.encoding.startswith("utf"):
        sentence = sentence.translate(_PLAIN_SUITS)
    console.print(Text.assemble((f"{advice.move:{_MOVE_WIDTH}}" if advice.move else "", "bold"), sentence))
