"""Turns a command's arguments into records."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from pasyans.cli.flags import Options, UsageError
from pasyans.cli.output import report, say
from pasyans.core.errors import PasyansError
from pasyans.core.history import History
from pasyans.core.limits import LARGEST_FILE
from pasyans.core.record import Record
from pasyans.core.registry import find_game
from pasyans.formats.reading import stream_records

_STANDARD_INPUT = 0

Records = tuple[Iterable[Record | PasyansError], int]  # With how many there are.


def named_records(file: str, number: str | None, options: Options) -> Records:
    """Those of `FILE`, or the deal of `GAME NUMBER`."""
    if number is not None:
        if not find_game(file) and Path(file).is_file():
            raise UsageError(say("cli.one_file"))
        return [_numbered_record(file, number, options)], 1
    if (game := find_game(file)) and not Path(file).is_file():
        raise UsageError(say("cli.game_needs_number", game=game))
    if options:
        raise UsageError(say("cli.flags_with_file"))
    return _file_records(file)


def _file_records(name: str) -> Records:
    try:
        with open(_STANDARD_INPUT if name == "-" else name, "rb", closefd=name != "-") as file:
            content = file.read(LARGEST_FILE + 1)  # Enough to refuse it: a device or a pipe may never end.
    except FileNotFoundError:
        return [PasyansError("not_found", "no_such_file", path=name)], 1
    except OSError as error:
        return [PasyansError("not_found", "unreadable_file", path=name, detail=error.strerror)], 1
    return stream_records(content)


def _numbered_record(game: str, number: str, options: Options) -> Record | PasyansError:
    try:
        return Record.from_json({"game": game, "rules": options, "number": number})
    except PasyansError as error:
        return error


def replayed(records: Records, *, as_json: bool) -> Iterator[History]:
    """Reports each record that fails and goes on; at the end, exits with 1 if any did."""
    (each, count), failed = records, False
    for place, record in enumerate(each, 1):
        try:
            if isinstance(record, PasyansError):
                raise record
            yield History.replay(record)
        except PasyansError as error:
            report(error, as_json=as_json, record=place if count > 1 else None)
            failed = True
    if failed:
        raise typer.Exit(1)
