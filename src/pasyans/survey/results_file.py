"""A survey's file: a line of JSON for each deal. It is all that a survey needs to resume."""

import json
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO, get_args

from filelock import lock_descriptor

from pasyans.core.errors import PasyansError
from pasyans.core.shuffle import parse_number
from pasyans.solver.solution import Verdict
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.plan import Outcome, Plan

_LONGEST_LINE = 4096
_VERDICTS = get_args(Verdict)


class ResultsFile:
    """Holds its file locked until it is closed. A file that it refuses is left as it was."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan.to_json()
        self._verdicts: dict[int, Verdict] = {}
        with ExitStack() as on_failure:
            try:
                if path.exists() and not path.is_file():
                    raise PasyansError("bad_survey", "survey_not_a_file", path=str(path))
                self._file = on_failure.enter_context(path.open("a+b"))
                # The file itself is locked, so the lock holds under any of its names, and ends with the process.
                if not _lock(self._file):
                    raise PasyansError("busy", "survey_busy", path=str(path))
                self._read()
            except OSError as error:
                raise PasyansError("unavailable", "survey_unwritable", path=str(path), detail=error.strerror) from None
            on_failure.pop_all()

    def __contains__(self, number: int) -> bool:
        return number in self._verdicts

    def count(self, deals: range) -> VerdictCounts:
        return VerdictCounts().plus(verdict for number, verdict in self._verdicts.items() if number in deals)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            entry = self._plan | outcome._asdict() | {"number": str(outcome.number)}
            self._file.write(json.dumps(entry).encode() + b"\n")
            self._verdicts[outcome.number] = outcome.verdict
        self._file.flush()

    def close(self) -> None:
        self._file.close()

    def _read(self) -> None:
        self._file.seek(0)
        place, last = 0, b"\n"
        while line := self._file.readline(_LONGEST_LINE):
            place += 1
            try:
                entry = json.loads(line)
            except (ValueError, RecursionError):
                start = self._file.tell() - len(line)
                rest = iter(lambda: self._file.read(_LONGEST_LINE), b"")
                if not self._is_torn(line) or any(b"\n" in piece for piece in rest):
                    raise self._foreign_line_error(place) from None
                self._file.truncate(start)
                return
            self._load_entry(entry, place)
            last = line
        if not last.endswith(b"\n"):
            self._file.write(b"\n")

    def _load_entry(self, entry: Any, place: int) -> None:  # noqa: ANN401
        try:
            plan = {key: entry[key] for key in self._plan}
            number, verdict = parse_number(entry["number"]), entry["verdict"]
        except (KeyError, TypeError, PasyansError):
            raise self._foreign_line_error(place) from None
        if verdict not in _VERDICTS:
            raise self._foreign_line_error(place)
        if plan != self._plan:
            found = json.dumps({key: value for key, value in plan.items() if value != self._plan[key]})
            raise PasyansError("bad_survey", "survey_differs", path=str(self._path), found=found)
        self._verdicts[number] = verdict

    def _is_torn(self, line: bytes) -> bool:
        """Whether a kill or a power cut left it unfinished. With no whole line before it, it must look like ours."""
        if line.endswith(b"\n"):
            return False
        start = json.dumps(self._plan).encode().removesuffix(b"}")
        if self._verdicts:
            return line.startswith((b"{", b"\0"))
        return line.startswith(start) or start.startswith(line)

    def _foreign_line_error(self, line: int) -> PasyansError:
        return PasyansError("bad_survey", "survey_foreign", path=str(self._path), line=line)


def _lock(file: BinaryIO) -> bool:
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**31 - 2)  # Windows bars readers from the locked byte, and filelock would take the first.
        with suppress(PermissionError):
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            return True
        return False
    return lock_descriptor(file.fileno(), blocking=False)
