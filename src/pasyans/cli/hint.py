"""`pasyans hint`: the coach's move for each record, or all its moves to the end."""

from dataclasses import replace
from typing import Annotated

import typer
from rich.text import Text

from pasyans import coach
from pasyans.cli.flags import AsJson, File, Number, Options
from pasyans.cli.output import LANGUAGE, load_engine, print_json, tr
from pasyans.cli.records import replay_records
from pasyans.cli.table import draw, plain_console, printable
from pasyans.coach.advice import Hint
from pasyans.core.history import History

_MOVE_WIDTH = 7


def command(
    options: Options,
    file: File,
    number: Number = None,
    follow: Annotated[bool, typer.Option("--follow", help=tr("help.follow"))] = False,
    as_json: AsJson = False,
) -> None:
    for history in replay_records(file, number, options, as_json=as_json, needs_engine=True):
        load_engine(history.line.rules.game, "coach")
        (_play_to_the_end if follow else _show_one)(history, as_json)


def _show_one(history: History, as_json: bool) -> None:
    advice = coach.hint(history.position)
    if as_json:
        print_json(advice.to_json())
    else:
        draw(history)
        _print_hint(advice)
        if len(advice.plan) > 1:
            print(tr("cli.hint.plan", moves=" ".join(advice.plan)))
        if advice.move and advice.is_reliable:
            print(tr("cli.hint.odds", percent=round(100 * advice.odds)))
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
    console = plain_console()
    sentence = printable(console, advice.text(LANGUAGE))
    console.print(Text.assemble((f"{advice.move:{_MOVE_WIDTH}}" if advice.move else "", "bold"), sentence))
