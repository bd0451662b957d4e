"""The commands and their flags. What is slow to import is imported by the command that needs it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from pasyans import __version__
from pasyans.cli.output import print_json, report, say
from pasyans.cli.sources import chosen_options, file_records, numbered_records
from pasyans.rules.errors import PasyansError
from pasyans.rules.games import GAMES
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.rules.shuffle import random_number

app = typer.Typer(
    help=say("help.pasyans"),
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)

_RULES = say("help.rules")
Groups = Annotated[str | None, typer.Option(metavar="king|any", help=say("help.groups"), rich_help_panel=_RULES)]
Redeals = Annotated[int | None, typer.Option(metavar="3|2|1|0", help=say("help.redeals"), rich_help_panel=_RULES)]
Suits = Annotated[int | None, typer.Option(metavar="4|2|1", help=say("help.suits"), rich_help_panel=_RULES)]
EmptyDeal = Annotated[
    bool | None, typer.Option("--empty-deal/--no-empty-deal", help=say("help.empty_deal"), rich_help_panel=_RULES)
]
Collect = Annotated[str | None, typer.Option(metavar="auto|manual", help=say("help.collect"), rich_help_panel=_RULES)]
Number = Annotated[str | None, typer.Argument(metavar="NUMBER", help=say("help.number"))]
Data = Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help=say("help.data"))]
AsJson = Annotated[bool, typer.Option("--json", help=say("help.json"))]


class UsageError(typer.TyperException):
    exit_code = 2


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pasyans {__version__}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help=say("help.version"))]


@app.callback()
def _root(_version: Version = False) -> None:
    pass


@app.command(help=say("help.play"))
def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=say("help.game"))] = None,
    number: Number = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="P", help=say("help.port"))] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=say("help.no_browser"))] = False,
    data: Data = None,
    groups: Groups = None,
    redeals: Redeals = None,
    suits: Suits = None,
    empty_deal: EmptyDeal = None,
    collect: Collect = None,
    _version: Version = False,
) -> None:
    from pasyans.cli.play import page_path, start

    options = chosen_options(groups=groups, redeals=redeals, suits=suits, empty_deal=empty_deal, collect=collect)
    if options and game is None:
        raise UsageError(say("cli.flags_need_game"))
    start(page_path(game, number, options), port, data, browser=not no_browser)


@app.command(help=say("help.shortcut"))
def shortcut(
    data: Data = None,
    remove: Annotated[bool, typer.Option("--remove", help=say("help.remove"))] = False,
    _version: Version = False,
) -> None:
    from pasyans.cli.shortcut import places

    if not (places.remove() if remove else places.add(data)):
        raise typer.Exit(1)


@app.command(help=say("help.deal"))
def deal(
    game: Annotated[str, typer.Argument(metavar="GAME", help=say("help.game"))],
    number: Number = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help=say("help.count"))] = 1,
    as_json: AsJson = False,
    groups: Groups = None,
    redeals: Redeals = None,
    suits: Suits = None,
    empty_deal: EmptyDeal = None,
    collect: Collect = None,
    _version: Version = False,
) -> None:
    options = chosen_options(groups=groups, redeals=redeals, suits=suits, empty_deal=empty_deal, collect=collect)
    records = numbered_records(game, str(random_number()) if number is None else number, options, count)
    for history in _replayed(records, as_json=as_json, several=False):
        print_json(history.record.to_json()) if as_json else _draw(history)


@app.command(help=say("help.replay"))
def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help=say("help.file"))],
    number: Number = None,
    as_json: AsJson = False,
    groups: Groups = None,
    redeals: Redeals = None,
    suits: Suits = None,
    empty_deal: EmptyDeal = None,
    collect: Collect = None,
    _version: Version = False,
) -> None:
    options = chosen_options(groups=groups, redeals=redeals, suits=suits, empty_deal=empty_deal, collect=collect)
    records = _records(file, number, options)
    for history in _replayed(records, as_json=as_json, several=len(records) > 1):
        print_json(history.position.view()) if as_json else _draw(history)


def _records(file: str, number: str | None, options: dict[str, object]) -> list[Record | PasyansError]:
    if number is not None:
        if file not in GAMES and Path(file).is_file():
            raise UsageError(say("cli.one_file"))
        return list(numbered_records(file, number, options))
    if file in GAMES and not Path(file).is_file():
        raise UsageError(say("cli.game_needs_number", game=file))
    if options:
        raise UsageError(say("cli.flags_with_file"))
    return file_records(file)


def _replayed(records: Iterable[Record | PasyansError], *, as_json: bool, several: bool) -> Iterable[History]:
    """Reports each record that fails and goes on; at the end, exits with 1 if any did."""
    failed = False
    for place, record in enumerate(records, 1):
        try:
            if isinstance(record, PasyansError):
                raise record
            yield History.replay(record)
        except PasyansError as error:
            report(error, as_json=as_json, record=place if several else None)
            failed = True
    if failed:
        raise typer.Exit(1)


def _draw(history: History) -> None:
    from pasyans.cli.table import draw

    draw(history)


def run(arguments: list[str]) -> int:
    """Returns the exit status. With no command named, it is `play`."""
    first = arguments[0] if arguments else None
    if first is None or first in GAMES or (first.startswith("--") and first not in ("--help", "--version")):
        arguments = ["play", *arguments]
    return app(arguments, prog_name="pasyans", standalone_mode=False) or 0
