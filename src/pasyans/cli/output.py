"""Output: texts in the user's language, and lines of JSON for programs."""

import json
import locale
import os
import sys
import unicodedata
from typing import Literal

from pasyans.core.errors import PasyansError
from pasyans.core.position import Rules
from pasyans.core.record import Record
from pasyans.engine.binding import warm_up
from pasyans.engine.codes import PARTS
from pasyans.texts import LANGUAGES, text


def _language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and calls its locale "Russian_Russia".
    preferred = (next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)).lower().split(":")
    return next((name[:2] for name in preferred if name[:2] in LANGUAGES), "en")


LANGUAGE = _language()


def tr(key: str, /, **values: object) -> str:
    """Translates: the text of that key, in the user's language."""
    return text(LANGUAGE, key, **values)


def format_number(value: float, decimals: int = 0) -> str:
    marks = {ord(","): tr("cli.thousands_mark"), ord("."): tr("cli.decimal_mark")}
    return f"{value:,.{decimals}f}".translate(marks)


def deal_name(record: Record) -> str:
    name = tr("deal.unnumbered") if record.number is None else tr("deal.numbered", number=record.number)
    return f"{tr(f'game.{record.rules.game}')}. {name}"


def rules_name(rules: Rules) -> str:
    keys = (f"option.{option}.{str(value).lower()}.short" for option, value in rules.options.items())
    return ", ".join(tr(key, game=rules.game) for key in keys)


def load_engine(game: str, task: Literal["solver", "coach", "review"]) -> None:
    """If it has to be compiled first, this says why there is a wait."""
    notice = tr(f"cli.compiling.{task}", title=tr(f"game.{game}"))
    warm_up(game, PARTS if task == "review" else [task], lambda: print_error(notice))


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_error(message: str) -> None:
    """On one line. A file's name or an argument may hold an escape sequence, which the terminal must not obey."""
    line = " ".join(message.splitlines())
    if not line.isprintable():
        line = "".join(ascii(sign)[1:-1] if unicodedata.category(sign).startswith("C") else sign for sign in line)
    print("pasyans:", line, file=sys.stderr)


def report_error(error: PasyansError, *, as_json: bool, record: int | None = None) -> None:
    """`record` numbers the bad one among several. JSON needs no number, since each record has its own line."""
    if as_json:
        print_json({"error": error.to_json()})
        sys.stdout.flush()  # The next record may be a long search.
    elif record is None:
        print_error(error.message(LANGUAGE))
    else:
        print_error(tr("cli.at_record", record=record, message=error.message(LANGUAGE)))
