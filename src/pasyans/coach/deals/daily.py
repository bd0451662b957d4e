"""The deal of the day. A date means the same deal forever, so nothing here or in the lists may change its result."""

import re
from contextlib import suppress
from datetime import date

from pasyans.coach.deals.files import daily_file, numbers_in
from pasyans.core.errors import PasyansError, quote
from pasyans.core.position import Rules

FIRST_DAY = date(2026, 1, 1)
CYCLE = 1827  # Days; five years.


def daily_numbers(rules: Rules) -> tuple[int, ...]:
    """From the first day on."""
    if rules != type(rules)():
        raise PasyansError("bad_rules", "daily_needs_default_rules")
    return numbers_in(daily_file(rules.game))


def deal_of(rules: Rules, day: date) -> int:
    """The list goes round, into the past too."""
    return daily_numbers(rules)[(day - FIRST_DAY).days % CYCLE]


def parse_day(written: str) -> date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        with suppress(ValueError):
            return date.fromisoformat(written)
    raise PasyansError("bad_record", "bad_date", value=quote(written))
