"""Turns a command's arguments into records."""

from collections.abc import Iterator

from pasyans.rules.errors import PasyansError
from pasyans.rules.reading import read_records
from pasyans.rules.record import Record

_STANDARD_INPUT = 0


def chosen_options(**flags: object) -> dict[str, object]:
    return {option: value for option, value in flags.items() if value is not None}


def file_records(name: str) -> list[Record | PasyansError]:
    try:
        with open(_STANDARD_INPUT if name == "-" else name, "rb", closefd=name != "-") as file:
            content = file.read()
    except FileNotFoundError:
        return [PasyansError("not_found", "no_such_file", path=name)]
    except OSError as error:
        return [PasyansError("not_found", "unreadable_file", path=name, detail=error.strerror)]
    return read_records(content)


def numbered_records(
    game: str, number: str, options: dict[str, object], count: int = 1
) -> Iterator[Record | PasyansError]:
    """`count` deals that run on from the number. An error ends them."""
    try:
        first = Record.from_json({"game": game, "rules": options, "number": number})
        yield first
        for offset in range(1, count):
            yield Record.deal(first.rules, int(number) + offset)
    except PasyansError as error:
        yield error
