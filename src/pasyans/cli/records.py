"""Reads the records that a command's arguments name, and replays them."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from pasyans.cli.flags import Options, UsageError
from pasyans.cli.output import report_error, tr
from pasyans.core.errors import PasyansError
from pasyans.core.history import History
from pasyans.core.limits import LARGEST_FILE
from pasyans.core.record import Record
from pasyans.core.registry import find_game, require_engine
from pasyans.formats.reading import stream_records

_STANDARD_INPUT = 0

_Records = tuple[Iterable[Record | PasyansError], int]  # With how many there are.


def replay_records(
    file: str, number: str | None, options: Options, *, as_json: bool, needs_engine: bool = False
) -> Iterator[History]:
    """Those of `FILE`, or the deal of `GAME NUMBER`. Reports and skips bad ones, then exits with 1."""
    records, count = _read_records(file, number, options)
    failed = False
    for place, record in enumerate(records, 1):
        try:
            if isinstance(record, PasyansError):
                raise record
            if needs_engine:
                require_engine(record.rules.game)
            yield History.replay(record)
            if needs_engine:
                sys.stdout.flush()  # The next record may be a long search.
        except PasyansError as error:
            report_error(error, as_json=as_json, record=place if count > 1 else None)
            failed = True
    if failed:
        raise typer.Exit(1)


def _read_records(file: str, number: str | None, options: Options) -> _Records:
    if number is not None:
        if not find_game(file) and Path(file).is_file():
            raise UsageError(tr("cli.one_file"))
        try:
            return [Record.from_json({"game": file, "rules": options, "number": number})], 1
        except PasyansError as error:
            return [error], 1
    if (game := find_game(file)) and not Path(file).is_file():
        raise UsageError(tr("cli.game_needs_number", game=game))
    if options:
        raise UsageError(tr("cli.flags_with_file"))
    return _read_file(file)


def _read_file(name: str) -> _Records:
    try:
        with open(_STANDARD_INPUT if name == "-" else name, "rb", closefd=name != "-") as file:
            content = file.read(LARGEST_FILE + 1)  # Enough to refuse it: a device or a pipe may never end.
    except FileNotFoundError:
        return [PasyansError("not_found", "no_such_file", path=name)], 1
    except OSError as error:
        return [PasyansError("not_found", "unreadable_file", path=name, detail=error.strerror)], 1
    return stream_records(content)
