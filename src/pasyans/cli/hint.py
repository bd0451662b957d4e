"""`pasyans hint`: the coach's move for each record, or all its moves to the end."""

import sys
from collections.abc import Iterable
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from pasyans import coach
from pasyans.cli.output import LANGUAGE, complain, print_json, say
from pasyans.cli.table import draw
from pasyans.coach.advice import Hint
from pasyans.core.cards import SUIT_SIGNS, SUITS
from pasyans.core.history import History
from pasyans.core.position import Rules

_MOVE_WIDTH = 7
_PLAIN_SUITS = str.maketrans(SUIT_SIGNS, SUITS)


def prepare_coach_aloud(rules: Rules) -> None:
    coach.prepare(rules, lambda: complain(say("cli.compiling_coach", title=say(f"game.{rules.game}"))))


def advise(histories: Iterable[History], *, to_the_end: bool, as_json: bool) -> None:
    for history in histories:
        prepare_coach_aloud(history.line.rules)
        (_follow if to_the_end else _hint)(history, as_json)
        sys.stdout.flush()


def _hint(history: History, as_json: bool) -> None:
    advice = coach.hint(history.position)
    if as_json:
        print_json(advice.to_json())
    else:
        draw(history)
        _show(advice)
        print()


def _follow(history: History, as_json: bool) -> None:
    moves = history.record.moves
    for advice, _ in coach.follow(history.position):
        moves += (advice.move,) if advice.move else ()
        if not as_json:
            _show(advice)
    played = History.replay(replace(history.record, moves=moves))
    if as_json:
        print_json(played.record.to_json() | {"status": played.position.status})
    else:
        print()
        draw(played)


def _show(advice: Hint) -> None:
    console = Console(highlight=False, soft_wrap=True)
    sentence = advice.text(LANGUAGE)
    if not console.encoding.startswith("utf"):
        sentence = sentence.translate(_PLAIN_SUITS)
    console.print(Text.assemble((f"{advice.move:{_MOVE_WIDTH}}" if advice.move else "", "bold"), sentence))
