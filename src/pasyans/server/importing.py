"""Reads one piece of an export: its first line, and then a few of the others. A bad line spoils no other."""

from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from pasyans.core.errors import PasyansError, quote
from pasyans.core.spelling import normalize_keys
from pasyans.formats.export import FORMAT, FORMAT_KEY, FORMATS, parse_export_line
from pasyans.formats.reading import read_json
from pasyans.server.bodies import SettingsBody
from pasyans.store.games import Games
from pasyans.store.import_merge import import_games
from pasyans.store.settings import change_settings, read_settings
from pasyans.store.writes import Copy

# A game comes in a request of 1 MB, and written in ASCII its `meta` may be six times as long.
LONGEST_LINE = 8_000_000
# The page's pieces are smaller. Only a game by itself may be larger.
_LARGEST_PIECE = 200_000
_MAX_LINES = 200


@dataclass
class ImportReport:
    games: Counter[str] = field(default_factory=Counter)
    settings_changed: bool = False
    refused: list[dict[str, Any]] = field(default_factory=list)  # Each with its `line`; the piece's first is 1.
    # Lines between the first and the last: how many this piece holds, and how many the last line says there were.
    entries: int = 0
    expected: int | None = None

    def refuse(self, line: int, error: PasyansError) -> None:
        if error.cause in ("not_json", "not_text"):  # These would count lines from this one.
            error = PasyansError("bad_record", "line_unreadable")
        self.refused.append({"line": line, "error": error.to_json()})


def import_piece(games: Games, content: bytes) -> ImportReport:
    first, *lines = content.rstrip().split(b"\n", _MAX_LINES + 1)
    if len(lines) > _MAX_LINES or (len(lines) > 1 and len(content) > _LARGEST_PIECE):
        raise PasyansError("too_large", "piece_too_large", lines=_MAX_LINES, kilobytes=_LARGEST_PIECE // 1000)
    _check_first_line(first)
    report, copies = ImportReport(), dict[int, Copy]()
    chosen: dict[str, object] = {}
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        report.entries += 1
        try:
            match read_json(line):
                case {"settings": dict() as values} if len(values) <= _MAX_LINES:
                    chosen |= _known_settings(values, number, report)
                case {"end": {"lines": int() as expected}}:
                    report.entries -= 1
                    report.expected = expected
                case {"damaged": name}:
                    raise PasyansError("bad_record", "exported_damaged", value=quote(name))
                case game:
                    copies[number] = Copy(*parse_export_line(game))
        except PasyansError as error:
            report.refuse(number, error)
    outcomes = import_games(games, list(copies.values())) if copies else []
    for number, outcome in zip(copies, outcomes, strict=True):
        if isinstance(outcome, PasyansError):
            report.refuse(number, outcome)
        elif outcome:
            report.games[outcome] += 1
    report.refused.sort(key=itemgetter("line"))
    if chosen:
        report.settings_changed = not chosen.items() <= read_settings(games.database, games.player_id).items()
        change_settings(games.database, games.player_id, chosen)
    return report


def _check_first_line(line: bytes) -> None:
    try:
        first = read_json(line)
    except PasyansError:
        first = None
    if not isinstance(first, dict) or FORMAT_KEY not in first:
        raise PasyansError("bad_record", "not_an_export")
    if type(first[FORMAT_KEY]) is not int or first[FORMAT_KEY] not in FORMATS:
        raise PasyansError("bad_record", "export_newer", value=quote(first[FORMAT_KEY]), known=FORMAT)


def _known_settings(values: dict[str, object], line: int, report: ImportReport) -> dict[str, object]:
    """One by one, so that a setting of a later release costs no other."""
    known: dict[str, object] = {}
    for name, value in values.items():
        try:
            known |= SettingsBody.parse(normalize_keys({name: value})).changes()
        except PasyansError as error:
            report.refuse(line, error)
    return known
