"""`pasyans deal`: numbered, random, winnable, graded and daily deals."""

import random
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from pasyans.cli.flags import Options, UsageError
from pasyans.cli.output import LANGUAGE, format_number, print_error, print_json, report_error, tr
from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.history import History
from pasyans.core.position import Rules
from pasyans.core.record import Record
from pasyans.core.registry import parse_rules
from pasyans.core.shuffle import parse_number, random_number
from pasyans.core.spelling import normalize
from pasyans.deal_lists import CYCLE, GRADES, daily_number, winnable
from pasyans.solver import solve

_STATES = 500_000  # About a second. A count, not a time, so that every machine skips the same deals.

_LabelledDeal = tuple[Record, str]  # A deal, and a label such as "Winnable".


@dataclass(frozen=True, slots=True)
class DealRequest:
    """The command's arguments, as they were typed."""

    game: str
    options: Options
    number: str | None
    count: int
    winnable: bool
    grade: str | None
    daily: str | None

    def __post_init__(self) -> None:
        ways = {"NUMBER": self.number, "--grade": self.grade, "--daily": self.daily}
        given = [name for name, value in ways.items() if value is not None]
        if len(given) > 1:
            raise UsageError(tr("cli.one_way_to_choose", first=given[0], second=given[1]))


def show_deals(request: DealRequest, *, as_json: bool) -> bool:
    """Returns False if an error stopped it."""
    try:
        for record, label in _choose_deals(request):
            print_json(record.to_json()) if as_json else _draw(record, label)
    except PasyansError as error:
        report_error(error, as_json=as_json)
        return False
    return True


def _choose_deals(request: DealRequest) -> Iterable[_LabelledDeal]:
    rules = parse_rules(request.game, request.options)
    if request.daily is not None:
        return _daily(rules, normalize(request.daily), request.count)
    if request.number is None and (request.winnable or request.grade is not None):
        return _from_list(rules, request.grade and request.grade.strip().lower(), request.count)
    records = _consecutive(rules, random_number() if request.number is None else parse_number(request.number))
    deals = _proved_winnable(records) if request.winnable else ((record, "") for record in records)
    return (deal for _, deal in zip(range(request.count), deals, strict=False))


def _consecutive(rules: Rules, number: int) -> Iterator[Record]:
    while True:
        yield Record.deal(rules, number)
        number += 1


def _proved_winnable(records: Iterable[Record]) -> Iterator[_LabelledDeal]:
    from pasyans.cli.solve import prepare_solver

    for record in records:
        sys.stdout.flush()  # The next may be a long search.
        prepare_solver(record.rules)
        verdict = solve(record.opening, states=_STATES).verdict
        if verdict == "winnable":
            yield record, tr("cli.promise.winnable")
        else:
            print_error(tr(f"cli.skipped.{verdict}", number=record.number))


def _from_list(rules: Rules, grade: str | None, count: int) -> Iterator[_LabelledDeal]:
    if grade not in (None, *GRADES):
        raise UsageError(unknown_name("bad_record", "unknown_grade", grade, GRADES).message(LANGUAGE))
    numbers = winnable(rules, grade)
    if count > len(numbers):
        raise UsageError(tr("cli.count_past_catalogue", most=format_number(len(numbers))))
    for number in random.sample(numbers, count):
        yield Record.deal(rules, number), tr(f"cli.promise.{grade or 'winnable'}")


def _daily(rules: Rules, written: str, count: int) -> Iterator[_LabelledDeal]:
    first = _parse_day(written)
    if count > (most := min(CYCLE, (date.max - first).days + 1)):
        raise UsageError(tr("cli.count_past_days", most=format_number(most)))
    for offset in range(count):
        day = first + timedelta(offset)
        yield Record.deal(rules, daily_number(rules, day)), tr("cli.promise.daily", day=day)


def _parse_day(written: str) -> date:
    if written.lower() == "today":
        return date.today()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        with suppress(ValueError):
            return date.fromisoformat(written)
    raise UsageError(tr("cli.bad_day", value=quote(written)))


def _draw(record: Record, label: str) -> None:
    from pasyans.cli.table import draw

    draw(History.replay(record), label)
