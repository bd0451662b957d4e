"""`pasyans deal`: numbered, random, winnable, graded and daily deals."""

import random
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated

import typer

from pasyans import deal_lists
from pasyans.cli.flags import AsJson, Game, Number, Options, UsageError
from pasyans.cli.output import LANGUAGE, format_number, load_engine, print_error, print_json, report_error, tr
from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.history import History
from pasyans.core.position import Rules
from pasyans.core.record import Record
from pasyans.core.registry import parse_rules
from pasyans.core.shuffle import parse_number, random_number
from pasyans.core.spelling import normalize
from pasyans.deal_lists import CYCLE, GRADES, daily_number
from pasyans.solver import solve

_STATES = 500_000  # About a second. A count, not a time, so that every machine skips the same deals.

_LabelledDeal = tuple[Record, str]  # A deal, and a label such as "Winnable".


def command(
    options: Options,
    game: Game,
    number: Number = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help=tr("help.count"))] = 1,
    winnable: Annotated[bool, typer.Option("--winnable", help=tr("help.winnable"))] = False,
    grade: Annotated[str | None, typer.Option(metavar="easy|medium|hard", help=tr("help.grade"))] = None,
    daily: Annotated[str | None, typer.Option(metavar="DATE", help=tr("help.daily"))] = None,
    as_json: AsJson = False,
) -> None:
    ways = [name for name, value in {"NUMBER": number, "--grade": grade, "--daily": daily}.items() if value is not None]
    if len(ways) > 1:
        raise UsageError(tr("cli.one_way_to_choose", first=ways[0], second=ways[1]))
    try:
        rules = parse_rules(game, options)
        if daily is not None:
            deals = _daily(rules, normalize(daily), count)
        elif number is None and (winnable or grade is not None):
            deals = _from_list(rules, grade and grade.strip().lower(), count)
        else:
            records = _consecutive(rules, random_number() if number is None else parse_number(number))
            deals = _proved_winnable(records) if winnable else ((record, "") for record in records)
        for _, (record, label) in zip(range(count), deals, strict=False):
            print_json(record.to_json()) if as_json else _draw(record, label)
    except PasyansError as error:
        report_error(error, as_json=as_json)
        raise typer.Exit(1) from None


def _consecutive(rules: Rules, number: int) -> Iterator[Record]:
    while True:
        yield Record.deal(rules, number)
        number += 1


def _proved_winnable(records: Iterable[Record]) -> Iterator[_LabelledDeal]:
    for record in records:
        sys.stdout.flush()  # The next may be a long search.
        load_engine(record.rules.game, "solver")
        verdict = solve(record.opening, states=_STATES).verdict
        if verdict == "winnable":
            yield record, tr("cli.promise.winnable")
        else:
            print_error(tr(f"cli.skipped.{verdict}", number=record.number))


def _from_list(rules: Rules, grade: str | None, count: int) -> Iterator[_LabelledDeal]:
    if grade not in (None, *GRADES):
        raise UsageError(unknown_name("bad_record", "unknown_grade", grade, GRADES).message(LANGUAGE))
    numbers = deal_lists.winnable(rules, grade)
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
